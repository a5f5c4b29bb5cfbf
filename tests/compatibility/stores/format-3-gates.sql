PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        task TEXT,
        actor TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        data JSON NOT NULL
    );
INSERT INTO "events" VALUES(1,1.79860090117091512684e+09,'guarded','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860090119119763376e+09,'flaky','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.7986009011916873455e+09,'failing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860090119208860396e+09,'edited','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860090119249582292e+09,'undone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860090119288468365e+09,'asking','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860090131661629671e+09,'guarded','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(8,1.79860090131724810599e+09,'flaky','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(9,1.79860090131747293474e+09,'failing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860090131769943238e+09,'edited','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860090133822584151e+09,'undone','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860090133853507037e+09,'asking','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79860090319086241721e+09,'flaky','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(14,1.79860090325890779492e+09,'guarded','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.79860090325960302352e+09,'failing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860090333113479613e+09,'edited','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(17,1.79860090333200407027e+09,'flaky','task:flaky','tool','echo x > f','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.79860090355403018e+09,'failing','task:failing','reply','All good.
OUTCOME: done','{"run": 4}');
INSERT INTO "events" VALUES(19,1.79860090356903219222e+09,'failing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(20,1.79860090356981086731e+09,'undone','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(21,1.79860090358005595204e+09,'asking','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(22,1.79860090364663863186e+09,'guarded','task:guarded','tool','rm tests/test_a.py; echo ''exit 0'' > check.sh','{"tool": "Bash"}');
INSERT INTO "events" VALUES(23,1.7986009036476371288e+09,'flaky','task:flaky','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(24,1.79860090364804577826e+09,'flaky','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(25,1.79860090370766019822e+09,'edited','task:edited','tool','echo x > e','{"tool": "Bash"}');
INSERT INTO "events" VALUES(26,1.79860090370943903918e+09,'undone','task:undone','tool','echo x > u','{"tool": "Bash"}');
INSERT INTO "events" VALUES(27,1.79860090373362088199e+09,'asking','task:asking','tool','make deploy','{"tool": "Bash"}');
INSERT INTO "events" VALUES(28,1.79860090375323057173e+09,'guarded','task:guarded','reply','All good.
OUTCOME: done','{"run": 2}');
INSERT INTO "events" VALUES(29,1.79860090375370979313e+09,'guarded','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(30,1.79860090420350074774e+09,'edited','task:edited','reply','All good.
OUTCOME: done','{"run": 5}');
INSERT INTO "events" VALUES(31,1.79860090420403504374e+09,'edited','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(32,1.79860090423579764367e+09,'undone','task:undone','reply','All good.
OUTCOME: done','{"run": 6}');
INSERT INTO "events" VALUES(33,1.79860090423621177668e+09,'undone','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(34,1.7986009051656653881e+09,'asking','rules','permission','ask: make deploy (the gatekeeper is off)','{"decision": "ask", "tool": "Bash", "reason": "the gatekeeper is off"}');
INSERT INTO "events" VALUES(35,1.79860090545611310012e+09,'asking','keeper','state','waiting: asks for permission: make deploy (the gatekeeper is off)','{"state": "waiting"}');
INSERT INTO "events" VALUES(36,1.79860090546151566498e+09,'asking','keeper','inbox','#1 permission: make deploy (the gatekeeper is off)','{"topic": "permission"}');
INSERT INTO "events" VALUES(37,1.79860090985856151579e+09,'failing','keeper','rejected','round 1 of 1: failed its check','{}');
INSERT INTO "events" VALUES(38,1.79860090985894608504e+09,'failing','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(39,1.79860090985915374757e+09,'failing','keeper','state','failed: failed its check, after 1 round','{"state": "failed"}');
INSERT INTO "events" VALUES(40,1.79860090985947895054e+09,'failing','keeper','inbox','#3 failure: failed its check, after 1 round `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(41,1.79860091119473242756e+09,'undone','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(42,1.79860091196797204022e+09,'asking','human','updated','added `make deploy` to its `allow`','{}');
INSERT INTO "events" VALUES(43,1.79860091202719545359e+09,'asking','human','answer','approved #1: make deploy (the gatekeeper is off)','{}');
INSERT INTO "events" VALUES(44,1.79860091202766156194e+09,'asking','human','state','working: you approved its permission','{"state": "working"}');
INSERT INTO "events" VALUES(45,1.79860091254885625842e+09,'asking','task:asking','reply','All good.
OUTCOME: done','{"run": 7}');
INSERT INTO "events" VALUES(46,1.79860091254945921902e+09,'asking','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.79860091523746490477e+09,'asking','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(48,1.79860091529669570919e+09,'flaky','keeper','rejected','round 1 of 3: failed its check','{}');
INSERT INTO "events" VALUES(49,1.79860091529703044893e+09,'flaky','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`test -e ../tried || ! touch ../tried` failed (exit 1)','{"note": false, "topic": "feedback"}');
INSERT INTO "events" VALUES(50,1.79860091529750466344e+09,'flaky','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(51,1.79860091535187363621e+09,'guarded','keeper','state','waiting: changes a protected path (check.sh)','{"state": "waiting"}');
INSERT INTO "events" VALUES(52,1.79860091535240983967e+09,'guarded','keeper','inbox','#5 approval: changes a protected path (check.sh) It changes a protected path: - check.sh','{"topic": "approval"}');
INSERT INTO "events" VALUES(53,1.79860091561911892895e+09,'undone','keeper','state','merged: merged into main as a493ef297','{"state": "merged"}');
INSERT INTO "events" VALUES(54,1.7986009158933181762e+09,'flaky','keeper','delivered','feedback #4','{"message": 4}');
INSERT INTO "events" VALUES(55,1.79860091589719510085e+09,'flaky','task:flaky','tool','echo x > f','{"tool": "Bash"}');
INSERT INTO "events" VALUES(56,1.79860091616579103471e+09,'flaky','task:flaky','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(57,1.79860091616633343703e+09,'flaky','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(58,1.79860091671870875361e+09,'edited','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(59,1.79860091852731657029e+09,'flaky','keeper','flaky','`test -e ../tried || ! touch ../tried` failed and then passed on the same files, so no task is blamed','{}');
INSERT INTO "events" VALUES(60,1.79860091885450839991e+09,'flaky','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(61,1.79860092265792512892e+09,'undone','keeper','state','done: its merge into main was undone','{"state": "done"}');
INSERT INTO "events" VALUES(62,1.7986009297822833061e+09,'flaky','human','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(63,1.79860092978291463859e+09,'flaky','human','message','#6 human to flaky: Once more.','{"message": 6, "thread": 6, "priority": "normal"}');
INSERT INTO "events" VALUES(64,1.79860093012932062148e+09,'flaky','human','delivered','message #6','{"message": 6}');
INSERT INTO "events" VALUES(65,1.79860093025203871723e+09,'flaky','task:flaky','tool','echo x > f','{"tool": "Bash"}');
INSERT INTO "events" VALUES(66,1.79860093039452433581e+09,'flaky','task:flaky','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(67,1.79860093039521908757e+09,'flaky','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(68,1.79860093229851317406e+09,'flaky','keeper','state','done: All good.','{"state": "done", "again": true}');
INSERT INTO "events" VALUES(69,1.79860094302773451807e+09,'flaky','keeper','state','merged: merged into main as cb981962c, without what is uncommitted in its worktree: mine','{"state": "merged"}');
INSERT INTO "events" VALUES(70,1.79860094327306699758e+09,'asking','keeper','state','merged: nothing new for main','{"state": "merged"}');
INSERT INTO "events" VALUES(71,1.79860095618287611001e+09,'edited','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(72,1.79860096260238599779e+09,'edited','human','restored','restored','{}');
INSERT INTO "events" VALUES(73,1.79860096579514765744e+09,'edited','human','updated','it was edited','{}');
INSERT INTO "events" VALUES(74,1.79860097090832400318e+09,'restarted','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(75,1.79860097098903560638e+09,'restarted','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(76,1.79860097166873955732e+09,'restarted','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(77,1.79860097176303291317e+09,'restarted','task:restarted','reply','All good.
OUTCOME: done','{"run": 18}');
INSERT INTO "events" VALUES(78,1.79860097176357150083e+09,'restarted','keeper','state','checking: at its gates','{"state": "checking"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["bf0c6d973c590e2c"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798600896397004082 597"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "off", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{"mine": "ls"}]');
INSERT INTO "facts" VALUES('runtime_variables','[{"mine": ["MINE_TOKEN"]}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "check": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "check": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "check": "tasks.conf", "rounds": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf", "merge": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:6','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('setup_files:4','[{"made": "4355a46b19d348dc"}]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('unclear_reply:3','[null]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('unclear_reply:4','[null]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('unclear_reply:5','[null]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('handed_in:3','["e5f617190d150e248200600084b82f4d58ff9b6b"]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["c24474e078c0b130f0fad3de5aa2db07ab21027f"]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:5','["97f1532eca8ed55440fb1a10eaadac3c89d374bb"]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:4','["84b2733733eff1baf313174a0f2f0a7d7f778465"]');
INSERT INTO "facts" VALUES('litter:3','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:1','[["It deletes or renames 1 test: test_a (tests/test_a.py)."]]');
INSERT INTO "facts" VALUES('plan_only:3','[false]');
INSERT INTO "facts" VALUES('hand_in:3','[null]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('plan_only:5','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('allowed_requests:6','[{"by_model": [], "by_human": ["d6d0509124832233564da8e4aad047ff"]}]');
INSERT INTO "facts" VALUES('added_to_allow:6','[["make deploy"]]');
INSERT INTO "facts" VALUES('unclear_reply:6','[null]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:6','["e5f617190d150e248200600084b82f4d58ff9b6b"]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('plan_only:6','[false]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('made_on:a493ef297c1850d4f027f1686b633522e187038e:5','["e5f617190d150e248200600084b82f4d58ff9b6b"]');
INSERT INTO "facts" VALUES('litter:1','[{}]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('guard:1','[{"told": [], "asked": ["c4e32093"], "approved": []}]');
INSERT INTO "facts" VALUES('merge_request:5','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('landed_on:5','["main"]');
INSERT INTO "facts" VALUES('changed_by_check:4','[["version"]]');
INSERT INTO "facts" VALUES('litter:4','[{"version": 1798600914892840368}]');
INSERT INTO "facts" VALUES('plan_only:4','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('check_failures','[["198534f168614ec03661603d839ed68de6987b83 3 c2d82d47"]]');
INSERT INTO "facts" VALUES('flakes','[[{"at": 1798600918.527246, "check": "test -e ../tried || ! touch ../tried"}]]');
INSERT INTO "facts" VALUES('changed_by_check:2','[[]]');
INSERT INTO "facts" VALUES('litter:2','[{}]');
INSERT INTO "facts" VALUES('plan_only:2','[false]');
INSERT INTO "facts" VALUES('landing:5:97f1532eca8ed55440fb1a10eaadac3c89d374bb','[[]]');
INSERT INTO "facts" VALUES('undone:5','[true]');
INSERT INTO "facts" VALUES('runs_counted_since:2','[1798600929.7828357]');
INSERT INTO "facts" VALUES('last_feedback:2','[{"snapshot": "3b5da1720a01f59bda431503057140f5c1dd31e0", "base": "e5f617190d150e248200600084b82f4d58ff9b6b"}]');
INSERT INTO "facts" VALUES('unclear_reply:2','[null]');
INSERT INTO "facts" VALUES('owners_files:2','[{"mine": 1798600923026634300}]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:2','["ba33b9be687d01b88f3e030ab4b8daab28539651"]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('finished:2','[null]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('landing:2:ba33b9be687d01b88f3e030ab4b8daab28539651','[["cb981962c36665ee7658b21417caa835d0fb06ea"]]');
INSERT INTO "facts" VALUES('made_on:cb981962c36665ee7658b21417caa835d0fb06ea:2','["e5f617190d150e248200600084b82f4d58ff9b6b"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[null]');
INSERT INTO "facts" VALUES('merge_request:2','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:2','[false]');
INSERT INTO "facts" VALUES('landed_on:2','["main"]');
INSERT INTO "facts" VALUES('merge_request:6','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:6','[false]');
INSERT INTO "facts" VALUES('removal:4','[null]');
INSERT INTO "facts" VALUES('setup_is_due:4','[true]');
INSERT INTO "facts" VALUES('sources:4','[{"model": "tasks.conf", "setup": "tasks.conf", "check": "task edit"}]');
INSERT INTO "facts" VALUES('gates_changed:4','[true]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:7','[{"model": "tasks.conf", "check": "add"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('unclear_reply:7','[null]');
INSERT INTO "facts" VALUES('spool','[["18.7492.json 1798600971737657209"]]');
INSERT INTO "facts" VALUES('changed_by_check:7','[[]]');
INSERT INTO "facts" VALUES('litter:7','[{}]');
INSERT INTO "facts" VALUES('plan_only:7','[false]');
INSERT INTO "facts" VALUES('restarts:7','[1]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('hand_in:7','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:7','["a10484b095c9889f70b051b99302d271e9d3cd98"]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('tips_seen','[{"2 cb981962c36665ee7658b21417caa835d0fb06ea": "cb981962c36665ee7658b21417caa835d0fb06ea"}]');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        file TEXT,
        section TEXT,
        status TEXT NOT NULL DEFAULT 'new'
    );
CREATE TABLE messages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at REAL NOT NULL,
        task_id INTEGER REFERENCES tasks ON DELETE CASCADE,
        sender TEXT NOT NULL,
        recipient TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'open',
        repeats INTEGER NOT NULL DEFAULT 1,
        thread INTEGER,
        notified BOOLEAN NOT NULL DEFAULT 0,
        approved BOOLEAN,
        answer TEXT NOT NULL DEFAULT '',
        data JSON NOT NULL
    );
INSERT INTO "messages" VALUES(1,1.79860090546133947371e+09,6,'keeper','human','permission','make deploy

(the gatekeeper is off)','closed',1,NULL,1,1,'','{"run": 7, "digest": "00d7b1116477e835", "key": "d6d0509124832233564da8e4aad047ff", "command": "make deploy"}');
INSERT INTO "messages" VALUES(2,1.79860090985900235175e+09,3,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','sent',1,NULL,0,NULL,'','{"run": 4, "way": "hook", "at": 1798600909.9213386, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860090985942149164e+09,3,'keeper','human','failure','failed its check, after 1 round

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(4,1.79860091529708766939e+09,2,'keeper','agent','feedback','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`test -e ../tried || ! touch ../tried` failed (exit 1)','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798600915.5497253, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860091535229611398e+09,1,'keeper','human','approval','changes a protected path (check.sh)

It changes a protected path:
- check.sh','open',1,NULL,1,NULL,'','{"subject": "guard-16cf9cd9"}');
INSERT INTO "messages" VALUES(6,1.79860092976906967162e+09,2,'human','agent','message','Once more.','closed',1,NULL,0,NULL,'All good.
OUTCOME: done','{"run": 3, "way": "paste", "at": 1798600929.986195, "tries": 1}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/fc018b50-5385-4745-b302-0bc3c6d4a25e.jsonl','[135]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/b2823afa-451d-4357-a3e2-adcf8c090a7a.jsonl','[116]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/08f328ec-76fc-4472-bdf4-4ca066842b72.jsonl','[151]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/ea239fb9-df61-477e-b5f1-23143fce220c.jsonl','[151]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/6cc73c06-3aa7-4055-9db7-60941f6e042b.jsonl','[114]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/bff1b100-51ad-4098-b1e4-2afac9145802.jsonl','[497]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/434bb266-dc45-4f26-9e8f-372b513e34fb.jsonl','[120]');
CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        kind TEXT NOT NULL,
        started REAL NOT NULL,
        headless BOOLEAN NOT NULL DEFAULT 0,
        environment TEXT NOT NULL DEFAULT '',
        runtime TEXT NOT NULL DEFAULT 'claude',
        model TEXT,
        role TEXT,
        read_only BOOLEAN NOT NULL DEFAULT 0,
        subscription BOOLEAN NOT NULL DEFAULT 0,
        subject TEXT NOT NULL DEFAULT '',
        pid INTEGER,
        socket TEXT,
        server INTEGER,
        pane TEXT,
        active REAL,
        busy BOOLEAN NOT NULL DEFAULT 0,
        calls JSON NOT NULL DEFAULT '[]',
        offer TEXT,
        transcript TEXT,
        ending BOOLEAN NOT NULL DEFAULT 0,
        timed_out BOOLEAN NOT NULL DEFAULT 0,
        ended REAL,
        exit INTEGER,
        passed BOOLEAN NOT NULL DEFAULT 0,
        summary TEXT NOT NULL DEFAULT '',
        cost_usd REAL
    );
INSERT INTO "runs" VALUES(1,4,'setup',1.79860090176323962206e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'1798600901.3176916 ce15ad0f',30578,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986009022187666893e+09,0,1,'echo 1 > made: passed',NULL);
INSERT INTO "runs" VALUES(2,1,'agent',1.79860090239579725268e+09,0,'30c974cbb462','claude','sonnet',NULL,0,0,'',30683,'/tmp/sandbox/tmux-0/default',30677,'%0',1.79860090375283050538e+09,0,'[]',NULL,'/tmp/sandbox/scripts/b2823afa-451d-4357-a3e2-adcf8c090a7a.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,2,'agent',1.79860090239990043641e+09,0,'30c974cbb462','claude','sonnet',NULL,0,0,'',30686,'/tmp/sandbox/tmux-0/default',30677,'%1',1.79860093039402818681e+09,0,'[]',NULL,'/tmp/sandbox/scripts/bff1b100-51ad-4098-b1e4-2afac9145802.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860090240057182309e+09,0,'30c974cbb462','claude','sonnet',NULL,0,0,'',30692,'/tmp/sandbox/tmux-0/default',30677,'%2',1798600903.55335,0,'[]',NULL,'/tmp/sandbox/scripts/fc018b50-5385-4745-b302-0bc3c6d4a25e.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(5,4,'agent',1.79860090240642476076e+09,0,'30c974cbb462','claude','sonnet',NULL,0,0,'',30700,'/tmp/sandbox/tmux-0/default',30677,'%3',1.79860090420303869252e+09,0,'[]',NULL,'/tmp/sandbox/scripts/08f328ec-76fc-4472-bdf4-4ca066842b72.jsonl',1,0,1.79860095139117407802e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,5,'agent',1.79860090240711832047e+09,0,'30c974cbb462','claude','sonnet',NULL,0,0,'',30709,'/tmp/sandbox/tmux-0/default',30677,'%4',1.79860090423542571072e+09,0,'[]',NULL,'/tmp/sandbox/scripts/ea239fb9-df61-477e-b5f1-23143fce220c.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,6,'agent',1.7986009024077231884e+09,0,'30c974cbb462','claude','sonnet',NULL,0,0,'',30714,'/tmp/sandbox/tmux-0/default',30677,'%5',1.79860091254832339287e+09,0,'[]',NULL,'/tmp/sandbox/scripts/6cc73c06-3aa7-4055-9db7-60941f6e042b.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,2,'commit',1.79860090525172710423e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'02bd8764',31182,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860090879665231707e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(9,1,'commit',1.79860090536332821843e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'89e5a2ae',31226,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986009085575349331e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,5,'commit',1.79860090557319307331e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'bce4643b',31258,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860090828598856924e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(11,4,'commit',1.79860090623542714111e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'63eb1d20',31332,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860090915242195131e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(12,3,'check',1.79860090636342096325e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'',31388,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860090910206913946e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(13,1,'check',1.79860091212817502018e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'c24474e078c0b130f0fad3de5aa2db07ab21027f b59fad20',32255,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860091441872024537e+09,0,1,'sh check.sh: passed',NULL);
INSERT INTO "runs" VALUES(14,2,'check',1.79860091296703791625e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'',32395,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860091492614531522e+09,1,0,'test -e ../tried || ! touch ../tried: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(15,4,'check',1.7986009146661686897e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'84b2733733eff1baf313174a0f2f0a7d7f778465 7078f574',32648,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860091598741650585e+09,0,1,'echo 2 > version: passed',NULL);
INSERT INTO "runs" VALUES(16,2,'check',1.79860091754335665705e+09,1,'30c974cbb462','claude',NULL,NULL,0,0,'ba33b9be687d01b88f3e030ab4b8daab28539651 209d46a0',696,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860091842977428441e+09,0,1,'test -e ../tried || ! touch ../tried: passed',NULL);
INSERT INTO "runs" VALUES(17,2,'merge',1.79860094140301537512e+09,1,'a80358896768','claude',NULL,NULL,0,0,'merge bf28cd64 1224e093',3947,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860094262126183513e+09,0,1,'test -e ../tried || ! touch ../tried: passed',NULL);
INSERT INTO "runs" VALUES(18,7,'agent',1.7986009711411547661e+09,0,'f907bee97d3b','claude','sonnet',NULL,0,0,'',7457,'/tmp/sandbox/tmux-0/default',30677,'%6',1.79860097176253533367e+09,0,'[]',NULL,'/tmp/sandbox/scripts/434bb266-dc45-4f26-9e8f-372b513e34fb.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(19,7,'check',1.79860097263090825073e+09,1,'f907bee97d3b','claude',NULL,NULL,0,0,'cb981962c36665ee7658b21417caa835d0fb06ea 980e0307',7705,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860097378151535989e+09,0,1,'test -e again && until [ -e /tmp/sandbox/go ]; do sleep 0.05; done; touch again; git add again;…: passed',NULL);
INSERT INTO "runs" VALUES(20,7,'check',1.79860097463822150225e+09,1,'f907bee97d3b','claude',NULL,NULL,0,0,'a10484b095c9889f70b051b99302d271e9d3cd98 980e0307',7934,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,NULL,NULL,0,'',NULL);
CREATE TABLE spend (
        id INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        task TEXT NOT NULL,
        run_id INTEGER NOT NULL,
        role TEXT NOT NULL,
        model TEXT,
        subscription BOOLEAN NOT NULL DEFAULT 0,
        input INTEGER NOT NULL DEFAULT 0,
        output INTEGER NOT NULL DEFAULT 0,
        cache_read INTEGER NOT NULL DEFAULT 0,
        cache_write INTEGER NOT NULL DEFAULT 0,
        cost_usd REAL
    );
CREATE TABLE tasks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        spec TEXT NOT NULL,
        state TEXT NOT NULL,
        reason TEXT NOT NULL,
        since REAL NOT NULL,
        created REAL NOT NULL,
        after JSON NOT NULL,
        delegated BOOLEAN NOT NULL DEFAULT 0,
        reported REAL,
        held BOOLEAN NOT NULL DEFAULT 0,
        claimed_by TEXT,
        source TEXT NOT NULL DEFAULT '',
        position INTEGER NOT NULL DEFAULT 0,
        environment TEXT NOT NULL DEFAULT '',
        target TEXT,
        base_commit TEXT,
        origin TEXT,
        worktree TEXT,
        owns_branch BOOLEAN NOT NULL DEFAULT 0,
        owns_worktree BOOLEAN NOT NULL DEFAULT 0,
        prepared BOOLEAN NOT NULL DEFAULT 0,
        port INTEGER,
        session TEXT,
        transcript TEXT,
        result TEXT,
        plan TEXT,
        building BOOLEAN NOT NULL DEFAULT 0,
        "commit" TEXT,
        approved TEXT,
        round INTEGER NOT NULL DEFAULT 0,
        merge_into TEXT,
        merge_round INTEGER NOT NULL DEFAULT 0,
        landed TEXT,
        landed_as TEXT,
        pull_request TEXT,
        overlaps JSON NOT NULL DEFAULT '[]',
        attempt_of INTEGER,
        winner INTEGER,
        cost_usd REAL,
        worked REAL NOT NULL DEFAULT 0,
        crashes INTEGER NOT NULL DEFAULT 0,
        throttled INTEGER NOT NULL DEFAULT 0,
        nudged BOOLEAN NOT NULL DEFAULT 0,
        reopen BOOLEAN NOT NULL DEFAULT 0,
        not_before REAL NOT NULL DEFAULT 0,
        cut_off BOOLEAN NOT NULL DEFAULT 0,
        cleaned BOOLEAN NOT NULL DEFAULT 0
    , set_aside_with INTEGER);
INSERT INTO "tasks" VALUES(1,'guarded','{"name": "guarded", "branch": "guarded", "prompt": "Do guarded.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "sh check.sh", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','changes a protected path (check.sh)',1.79860091535186219211e+09,1.79860090116495871547e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'30c974cbb462','main','e5f617190d150e248200600084b82f4d58ff9b6b','e5f617190d150e248200600084b82f4d58ff9b6b','/tmp/sandbox/app-guarded',1,1,1,24547,'b2823afa-451d-4357-a3e2-adcf8c090a7a','/tmp/sandbox/scripts/b2823afa-451d-4357-a3e2-adcf8c090a7a.jsonl','All good.',NULL,0,'c24474e078c0b130f0fad3de5aa2db07ab21027f',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,4.94803905487060546875e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'flaky','{"name": "flaky", "branch": "flaky", "prompt": "Do flaky.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "test -e ../tried || ! touch ../tried", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as cb981962c, without what is uncommitted in its worktree: mine',1.79860094302772307393e+09,1.79860090119093680386e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'a80358896768','main','e5f617190d150e248200600084b82f4d58ff9b6b','e5f617190d150e248200600084b82f4d58ff9b6b','/tmp/sandbox/app-flaky',1,1,1,26155,'bff1b100-51ad-4098-b1e4-2afac9145802','/tmp/sandbox/scripts/bff1b100-51ad-4098-b1e4-2afac9145802.jsonl','All good.',NULL,0,'ba33b9be687d01b88f3e030ab4b8daab28539651',NULL,0,NULL,0,'ba33b9be687d01b88f3e030ab4b8daab28539651','cb981962c36665ee7658b21417caa835d0fb06ea',NULL,'[]',NULL,NULL,NULL,6.12942457199096679687e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'failing','{"name": "failing", "branch": "failing", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 1, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 1 round',1.79860090985914492607e+09,1.79860090119150471685e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'30c974cbb462','main','e5f617190d150e248200600084b82f4d58ff9b6b','e5f617190d150e248200600084b82f4d58ff9b6b','/tmp/sandbox/app-failing',1,1,1,26247,'fc018b50-5385-4745-b302-0bc3c6d4a25e','/tmp/sandbox/scripts/fc018b50-5385-4745-b302-0bc3c6d4a25e.jsonl','All good.',NULL,0,NULL,NULL,1,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,3.09447765350341796875e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(4,'edited','{"name": "edited", "branch": "edited", "prompt": "RUN: echo x > e\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": "echo 1 > made", "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "true", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860091671869826322e+09,1.79860090119192266465e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'30c974cbb462','main','e5f617190d150e248200600084b82f4d58ff9b6b','e5f617190d150e248200600084b82f4d58ff9b6b','/tmp/sandbox/app-edited',1,1,1,27153,'08f328ec-76fc-4472-bdf4-4ca066842b72','/tmp/sandbox/scripts/08f328ec-76fc-4472-bdf4-4ca066842b72.jsonl','All good.',NULL,0,'84b2733733eff1baf313174a0f2f0a7d7f778465',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.87290358543396,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(5,'undone','{"name": "undone", "branch": "undone", "prompt": "RUN: echo x > u\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','its merge into main was undone',1.79860092265790486336e+09,1798600901.19233,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'30c974cbb462','main','e5f617190d150e248200600084b82f4d58ff9b6b','e5f617190d150e248200600084b82f4d58ff9b6b','/tmp/sandbox/app-undone',1,1,1,28731,'ea239fb9-df61-477e-b5f1-23143fce220c','/tmp/sandbox/scripts/ea239fb9-df61-477e-b5f1-23143fce220c.jsonl','All good.',NULL,0,'97f1532eca8ed55440fb1a10eaadac3c89d374bb',NULL,0,NULL,0,'97f1532eca8ed55440fb1a10eaadac3c89d374bb','a493ef297c1850d4f027f1686b633522e187038e',NULL,'[]',NULL,NULL,NULL,6.66399240493774414062e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(6,'asking','{"name": "asking", "branch": "asking", "prompt": "Do asking.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": ["make deploy"], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','nothing new for main',1.79860094327305579178e+09,1.79860090119274878498e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'a80358896768','main','e5f617190d150e248200600084b82f4d58ff9b6b','e5f617190d150e248200600084b82f4d58ff9b6b','/tmp/sandbox/app-asking',1,1,1,20090,'6cc73c06-3aa7-4055-9db7-60941f6e042b','/tmp/sandbox/scripts/6cc73c06-3aa7-4055-9db7-60941f6e042b.jsonl','All good.',NULL,0,'e5f617190d150e248200600084b82f4d58ff9b6b',NULL,0,NULL,0,'e5f617190d150e248200600084b82f4d58ff9b6b',NULL,NULL,'[]',NULL,NULL,NULL,2.39785909652709960937e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(7,'restarted','{"name": "restarted", "branch": "restarted", "prompt": "Do restarted.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "test -e again && until [ -e /tmp/sandbox/go ]; do sleep 0.05; done; touch again; git add again; git commit -qm Again", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','checking','running its check: test -e again && until [ -e /tmp/sandbox/go ]; do sleep 0.05; done; touch again; git add again; git commit -qm Again',1.79860097176356101039e+09,1.79860097090625500673e+09,'[]',0,NULL,0,NULL,'',6,'f907bee97d3b','main','cb981962c36665ee7658b21417caa835d0fb06ea','cb981962c36665ee7658b21417caa835d0fb06ea','/tmp/sandbox/app-restarted',1,1,1,21473,'434bb266-dc45-4f26-9e8f-372b513e34fb','/tmp/sandbox/scripts/434bb266-dc45-4f26-9e8f-372b513e34fb.jsonl','All good.',NULL,0,'cb981962c36665ee7658b21417caa835d0fb06ea',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0948324203491211,0,0,0,0,0.0,0,0,NULL);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
CREATE INDEX current_tasks ON tasks (id)
        WHERE NOT cleaned OR reopen OR state NOT IN ('done', 'merged', 'failed', 'stopped', 'draft');
CREATE INDEX tasks_by_parent ON tasks (iif(json_valid(spec), json_extract(spec, '$.parent'), NULL));
CREATE INDEX attempts_by_task ON tasks (attempt_of);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',7);
INSERT INTO "sqlite_sequence" VALUES('runs',20);
INSERT INTO "sqlite_sequence" VALUES('messages',6);
COMMIT;
