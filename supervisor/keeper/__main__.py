"""The keeper's entry point."""

import gc

if __name__ == "__main__":
    gc.disable()  # imports make many objects, but little garbage
    from supervisor.keeper.startup import main

    gc.freeze()
    gc.enable()
    main()
