from supervisor.cli.main import supervisor

supervisor()
