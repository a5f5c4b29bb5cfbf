PRAGMA user_version = 2;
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
INSERT INTO "events" VALUES(1,1.79860176349851679802e+09,'guarded','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860176349942159652e+09,'flaky','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.7986017634998517036e+09,'failing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860176350026774406e+09,'edited','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860176350071930889e+09,'undone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860176350109338756e+09,'asking','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860176358933067323e+09,'guarded','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(8,1.79860176360217142109e+09,'flaky','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(9,1.79860176360253238682e+09,'failing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860176360276770596e+09,'edited','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860176360299062721e+09,'undone','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860176360323548313e+09,'asking','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1798601765.97362,'guarded','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(14,1.79860176613175916674e+09,'flaky','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.79860176619919967652e+09,'failing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860176620122146603e+09,'guarded','task:guarded','tool','rm tests/test_a.py; echo ''exit 0'' > check.sh','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.798601766418869257e+09,'flaky','task:flaky','tool','echo x > f','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.79860176645390081409e+09,'failing','task:failing','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(19,1.79860176656556892396e+09,'failing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(20,1.79860176657573699954e+09,'guarded','task:guarded','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(21,1.79860176657624888426e+09,'guarded','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(22,1.7986017665773012638e+09,'flaky','task:flaky','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(23,1.79860176657775592806e+09,'flaky','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(24,1.79860176734328126909e+09,'edited','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(25,1.79860176734489369395e+09,'undone','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(26,1.7986017673455343246e+09,'asking','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(27,1.79860176739471554763e+09,'edited','task:edited','tool','echo x > e','{"tool": "Bash"}');
INSERT INTO "events" VALUES(28,1.79860176740494751932e+09,'undone','task:undone','tool','echo x > u','{"tool": "Bash"}');
INSERT INTO "events" VALUES(29,1.79860176745391869539e+09,'asking','task:asking','tool','make deploy','{"tool": "Bash"}');
INSERT INTO "events" VALUES(30,1.79860176745494270322e+09,'edited','task:edited','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(31,1.79860176745532417295e+09,'edited','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(32,1.79860176745667290688e+09,'undone','task:undone','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(33,1.79860176745700097084e+09,'undone','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(34,1.79860176826871466636e+09,'asking','rules','permission','ask: make deploy (the gatekeeper is off)','{"decision": "ask", "tool": "Bash", "reason": "the gatekeeper is off"}');
INSERT INTO "events" VALUES(35,1.79860176883581137654e+09,'asking','keeper','state','waiting: asks for permission: make deploy (the gatekeeper is off)','{"state": "waiting"}');
INSERT INTO "events" VALUES(36,1.79860176883635091782e+09,'asking','keeper','inbox','#1 permission: make deploy (the gatekeeper is off)','{"topic": "permission"}');
INSERT INTO "events" VALUES(37,1.79860177518608307838e+09,'failing','keeper','rejected','round 1 of 1: failed its check','{}');
INSERT INTO "events" VALUES(38,1.79860177518671774865e+09,'failing','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true}');
INSERT INTO "events" VALUES(39,1.79860177518708300595e+09,'failing','keeper','state','failed: failed its check, after 1 round','{"state": "failed"}');
INSERT INTO "events" VALUES(40,1.79860177518766665462e+09,'failing','keeper','inbox','#3 failure: failed its check, after 1 round `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(41,1.79860177762931227685e+09,'asking','human','updated','added `make deploy` to its `allow`','{}');
INSERT INTO "events" VALUES(42,1.79860177766508102419e+09,'asking','human','answer','approved #1: make deploy (the gatekeeper is off)','{}');
INSERT INTO "events" VALUES(43,1.7986017776654064656e+09,'asking','human','state','working: you approved its permission','{"state": "working"}');
INSERT INTO "events" VALUES(44,1.79860177805418825153e+09,'undone','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(45,1.79860177911026597021e+09,'asking','task:asking','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(46,1.7986017791695280075e+09,'asking','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.79860178118255329129e+09,'flaky','keeper','rejected','round 1 of 3: failed its check','{}');
INSERT INTO "events" VALUES(48,1.79860178118292808537e+09,'flaky','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`test -e ../tried || ! touch ../tried` failed (exit 1)','{"note": false}');
INSERT INTO "events" VALUES(49,1.79860178121616315835e+09,'flaky','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(50,1.79860178206608057023e+09,'asking','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(51,1.79860178250759100912e+09,'flaky','keeper','delivered','feedback #4','{"message": 4}');
INSERT INTO "events" VALUES(52,1.79860178252943038942e+09,'flaky','task:flaky','tool','echo x > f','{"tool": "Bash"}');
INSERT INTO "events" VALUES(53,1.79860178306552839278e+09,'flaky','task:flaky','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(54,1.79860178309455966952e+09,'flaky','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(55,1.79860178312722873684e+09,'guarded','keeper','state','waiting: changes a protected path (check.sh)','{"state": "waiting"}');
INSERT INTO "events" VALUES(56,1.79860178312788963322e+09,'guarded','keeper','inbox','#5 approval: changes a protected path (check.sh) It changes a protected path: - check.sh','{"topic": "approval"}');
INSERT INTO "events" VALUES(57,1.79860178334510850909e+09,'undone','keeper','state','merged: merged into main as 8cb050cbd','{"state": "merged"}');
INSERT INTO "events" VALUES(58,1.79860178391692042357e+09,'edited','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(59,1.79860178621696257597e+09,'flaky','keeper','flaky','`test -e ../tried || ! touch ../tried` failed and then passed on the same files, so no task is blamed','{}');
INSERT INTO "events" VALUES(60,1.79860178676823592182e+09,'flaky','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(61,1.79860179047718429564e+09,'undone','keeper','state','done: its merge into main was undone','{"state": "done"}');
INSERT INTO "events" VALUES(62,1.79860179439179015156e+09,'flaky','human','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(63,1.79860179439272379869e+09,'flaky','human','message','#6 human to flaky: Once more.','{"message": 6, "thread": 6, "priority": "normal"}');
INSERT INTO "events" VALUES(64,1.79860179481529641144e+09,'flaky','human','delivered','message #6','{"message": 6}');
INSERT INTO "events" VALUES(65,1.7986017949836394787e+09,'flaky','task:flaky','tool','echo x > f','{"tool": "Bash"}');
INSERT INTO "events" VALUES(66,1.79860179517721533769e+09,'flaky','task:flaky','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(67,1.79860179518633985515e+09,'flaky','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(68,1.79860179678042459488e+09,'flaky','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(69,1.7986018111638646126e+09,'flaky','keeper','state','merged: merged into main as 17d375505, without what is uncommitted in its worktree: mine','{"state": "merged"}');
INSERT INTO "events" VALUES(70,1.79860181161764144902e+09,'asking','keeper','state','merged: nothing new for main','{"state": "merged"}');
INSERT INTO "events" VALUES(71,1.798601821746557951e+09,'edited','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(72,1.79860182908973264691e+09,'edited','human','restored','restored','{}');
INSERT INTO "events" VALUES(73,1.79860183524539017675e+09,'edited','human','updated','it was edited','{}');
INSERT INTO "events" VALUES(74,1.7986018421405947208e+09,'restarted','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(75,1.7986018423641581535e+09,'restarted','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(76,1.79860184349611258508e+09,'restarted','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(77,1.79860184369018220908e+09,'restarted','task:restarted','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(78,1.79860184369073224062e+09,'restarted','keeper','state','checking: at its gates','{"state": "checking"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["0b46885464bac12d"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601751364849675 597"}]');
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
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('litter:3','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('hand_in:3','[null]');
INSERT INTO "facts" VALUES('weakened_tests:1','[["It deletes or renames 1 test: test_a (tests/test_a.py)."]]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('allowed_requests:6','[{"by_model": [], "by_human": ["8d8993994ca1231fb429a0c6403973e9"]}]');
INSERT INTO "facts" VALUES('added_to_allow:6','[["make deploy"]]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('made_on:8cb050cbd76a60b268722dda72660ae69a11f360:5','["b95bd7069f9ca2c451d958b43bc4efb0ffb016c6"]');
INSERT INTO "facts" VALUES('litter:1','[{}]');
INSERT INTO "facts" VALUES('guard:1','[{"told": [], "asked": ["c4e32093"], "approved": []}]');
INSERT INTO "facts" VALUES('changed_by_check:4','[["version"]]');
INSERT INTO "facts" VALUES('litter:4','[{"version": 1798601781504866579}]');
INSERT INTO "facts" VALUES('merge_request:5','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('landed_on:5','["main"]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('check_failures','[["198534f168614ec03661603d839ed68de6987b83 3 c2d82d47"]]');
INSERT INTO "facts" VALUES('flakes','[[{"at": 1798601786.2168772, "check": "test -e ../tried || ! touch ../tried"}]]');
INSERT INTO "facts" VALUES('changed_by_check:2','[[]]');
INSERT INTO "facts" VALUES('litter:2','[{}]');
INSERT INTO "facts" VALUES('landing:5:f784aa02b169b394692c644bd8bde92d82717318','[[]]');
INSERT INTO "facts" VALUES('undone:5','[true]');
INSERT INTO "facts" VALUES('runs_counted_since:2','[1798601794.3925295]');
INSERT INTO "facts" VALUES('owners_files:2','[{"mine": 1798601790713610054}]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('landing:2:758e08aee558ef91499ce4996f009aac9476a681','[["17d37550542d67eb56c147df4d015e70a22d3d1c"]]');
INSERT INTO "facts" VALUES('made_on:17d37550542d67eb56c147df4d015e70a22d3d1c:2','["b95bd7069f9ca2c451d958b43bc4efb0ffb016c6"]');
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
INSERT INTO "facts" VALUES('spool','[["18.19673.json 1798601843604868458"]]');
INSERT INTO "facts" VALUES('changed_by_check:7','[[]]');
INSERT INTO "facts" VALUES('litter:7','[{}]');
INSERT INTO "facts" VALUES('restarts:7','[1]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('hand_in:7','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('tips_seen','[{"2 17d37550542d67eb56c147df4d015e70a22d3d1c": "17d37550542d67eb56c147df4d015e70a22d3d1c"}]');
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
INSERT INTO "messages" VALUES(1,1.79860176883616757394e+09,6,'keeper','human','permission','make deploy

(the gatekeeper is off)','closed',1,NULL,1,1,'','{"run": 7, "digest": "00d7b1116477e835", "key": "8d8993994ca1231fb429a0c6403973e9", "command": "make deploy"}');
INSERT INTO "messages" VALUES(2,1.79860177518683958053e+09,3,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','sent',1,NULL,0,NULL,'','{"run": 4, "way": "hook", "at": 1798601775.4152567, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860177518757247917e+09,3,'keeper','human','failure','failed its check, after 1 round

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(4,1.79860178118301868434e+09,2,'keeper','agent','feedback','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`test -e ../tried || ! touch ../tried` failed (exit 1)','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798601782.0972064, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860178312776136395e+09,1,'keeper','human','approval','changes a protected path (check.sh)

It changes a protected path:
- check.sh','open',1,NULL,1,NULL,'','{"subject": "guard-16cf9cd9"}');
INSERT INTO "messages" VALUES(6,1.79860179437029218669e+09,2,'human','agent','message','Once more.','closed',1,NULL,0,NULL,'All good.
OUTCOME: done','{"run": 3, "way": "paste", "at": 1798601794.7263243, "tries": 1}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/3ba0b80c-a662-4c1c-b3a2-e0f98b489cd0.jsonl','[116]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/d516fe67-f9a3-417a-ad84-b28ce42f9bfc.jsonl','[135]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/222ef8ac-76ac-4528-96c6-658e2ef09e04.jsonl','[151]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/f7dcb977-eb4f-44ad-831c-335868bf9a5a.jsonl','[151]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/5440728b-d70c-44c2-b4d7-61ffec413803.jsonl','[114]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/6c253ec0-4c5f-4c50-aa7d-7cf022074a85.jsonl','[497]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/badbe60d-e4f5-4306-bec7-5e4ef89cc559.jsonl','[120]');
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
INSERT INTO "runs" VALUES(1,4,'setup',1.79860176452305030826e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'1798601763.6027596 ce15ad0f',11033,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860176511491942404e+09,0,1,'echo 1 > made: passed',NULL);
INSERT INTO "runs" VALUES(2,1,'agent',1.79860176487126398087e+09,0,'900cdba4c932','claude','sonnet',NULL,0,0,'',11099,'/tmp/sandbox/tmux-0/default',11092,'%0',1.79860176657518577576e+09,0,'[]',NULL,'/tmp/sandbox/scripts/3ba0b80c-a662-4c1c-b3a2-e0f98b489cd0.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,2,'agent',1.79860176487219166749e+09,0,'900cdba4c932','claude','sonnet',NULL,0,0,'',11104,'/tmp/sandbox/tmux-0/default',11092,'%1',1.79860179517650604248e+09,0,'[]',NULL,'/tmp/sandbox/scripts/6c253ec0-4c5f-4c50-aa7d-7cf022074a85.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860176489128375056e+09,0,'900cdba4c932','claude','sonnet',NULL,0,0,'',11107,'/tmp/sandbox/tmux-0/default',11092,'%2',1.79860176645333099364e+09,0,'[]',NULL,'/tmp/sandbox/scripts/d516fe67-f9a3-417a-ad84-b28ce42f9bfc.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(5,4,'agent',1.79860176555339193339e+09,0,'900cdba4c932','claude','sonnet',NULL,0,0,'',11125,'/tmp/sandbox/tmux-0/default',11092,'%3',1.79860176745458507537e+09,0,'[]',NULL,'/tmp/sandbox/scripts/222ef8ac-76ac-4528-96c6-658e2ef09e04.jsonl',1,0,1.79860181846033263201e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,5,'agent',1798601765.57516,0,'900cdba4c932','claude','sonnet',NULL,0,0,'',11127,'/tmp/sandbox/tmux-0/default',11092,'%4',1.79860176745639610291e+09,0,'[]',NULL,'/tmp/sandbox/scripts/f7dcb977-eb4f-44ad-831c-335868bf9a5a.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,6,'agent',1.79860176557595515247e+09,0,'900cdba4c932','claude','sonnet',NULL,0,0,'',11133,'/tmp/sandbox/tmux-0/default',11092,'%5',1.79860177901740074155e+09,0,'[]',NULL,'/tmp/sandbox/scripts/5440728b-d70c-44c2-b4d7-61ffec413803.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,2,'commit',1.79860176809163355834e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'681a466c',11444,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986017716954393387e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(9,1,'commit',1.79860176861800074576e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'a496724f',11512,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860177397663068771e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,5,'commit',1.79860176909232854841e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'fd61996d',11562,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986017734318351745e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(11,3,'check',1.79860176957116985321e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'',11655,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986017744442634582e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(12,4,'commit',1.79860177004260230067e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'76f2a5ef',11668,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860177430265116686e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(13,2,'check',1.79860177726347446446e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'',12500,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860178077262234689e+09,1,0,'test -e ../tried || ! touch ../tried: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(14,1,'check',1.79860177864153838152e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'e2be1863e3282babdaef429b240c8f503d24d4ed b59fad20',12617,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860178176723051069e+09,0,1,'sh check.sh: passed',NULL);
INSERT INTO "runs" VALUES(15,4,'check',1798601781.3251,1,'900cdba4c932','claude',NULL,NULL,0,0,'cb6383be4e567272996a23648a8aaab97e530278 7078f574',12889,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860178278807353972e+09,0,1,'echo 2 > version: passed',NULL);
INSERT INTO "runs" VALUES(16,2,'check',1.79860178479867410666e+09,1,'900cdba4c932','claude',NULL,NULL,0,0,'758e08aee558ef91499ce4996f009aac9476a681 209d46a0',13307,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860178613675332067e+09,0,1,'test -e ../tried || ! touch ../tried: passed',NULL);
INSERT INTO "runs" VALUES(17,2,'merge',1.7986018091915068626e+09,1,'aa21e7e0966f','claude',NULL,NULL,0,0,'merge bf28cd64 a2f856d7',16216,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860181055281877519e+09,0,1,'test -e ../tried || ! touch ../tried: passed',NULL);
INSERT INTO "runs" VALUES(18,7,'agent',1.79860184279319405562e+09,0,'e0eb849b5631','claude','sonnet',NULL,0,0,'',19544,'/tmp/sandbox/tmux-0/default',11092,'%6',1.79860184368961620324e+09,0,'[]',NULL,'/tmp/sandbox/scripts/badbe60d-e4f5-4306-bec7-5e4ef89cc559.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(19,7,'check',1.79860184485962557791e+09,1,'e0eb849b5631','claude',NULL,NULL,0,0,'17d37550542d67eb56c147df4d015e70a22d3d1c 1b4d0ffc',19968,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860184618176054951e+09,0,1,'test -e again && until [ -e /tmp/sandbox/go ]; do sleep 0.05; done; touch again; git add again;…: passed',NULL);
INSERT INTO "runs" VALUES(20,7,'check',1.79860184744524621968e+09,1,'e0eb849b5631','claude',NULL,NULL,0,0,'08add403ae2efbb9dd1ee6044182ce8e55dc4eac 1b4d0ffc',20382,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,NULL,NULL,0,'',NULL);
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
    );
INSERT INTO "tasks" VALUES(1,'guarded','{"name": "guarded", "branch": "guarded", "prompt": "Do guarded.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "sh check.sh", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','changes a protected path (check.sh)',1.79860178312721514701e+09,1.79860176344305515289e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'900cdba4c932','main','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','/tmp/sandbox/app-guarded',1,1,1,25476,'3ba0b80c-a662-4c1c-b3a2-e0f98b489cd0','/tmp/sandbox/scripts/3ba0b80c-a662-4c1c-b3a2-e0f98b489cd0.jsonl','All good.',NULL,0,'e2be1863e3282babdaef429b240c8f503d24d4ed',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.02640867233276367187e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'flaky','{"name": "flaky", "branch": "flaky", "prompt": "Do flaky.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "test -e ../tried || ! touch ../tried", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as 17d375505, without what is uncommitted in its worktree: mine',1.79860181116384887692e+09,1.79860176349915719027e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'aa21e7e0966f','main','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','/tmp/sandbox/app-flaky',1,1,1,20511,'6c253ec0-4c5f-4c50-aa7d-7cf022074a85','/tmp/sandbox/scripts/6c253ec0-4c5f-4c50-aa7d-7cf022074a85.jsonl','All good.',NULL,0,'758e08aee558ef91499ce4996f009aac9476a681',NULL,0,NULL,0,'758e08aee558ef91499ce4996f009aac9476a681','17d37550542d67eb56c147df4d015e70a22d3d1c',NULL,'[]',NULL,NULL,NULL,7.94503688812255859375e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'failing','{"name": "failing", "branch": "failing", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 1, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 1 round',1.798601775187069416e+09,1.79860176349969124801e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'900cdba4c932','main','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','/tmp/sandbox/app-failing',1,1,1,26891,'d516fe67-f9a3-417a-ad84-b28ce42f9bfc','/tmp/sandbox/scripts/d516fe67-f9a3-417a-ad84-b28ce42f9bfc.jsonl','All good.',NULL,0,NULL,NULL,1,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,3.66367578506469726562e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(4,'edited','{"name": "edited", "branch": "edited", "prompt": "RUN: echo x > e\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": "echo 1 > made", "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "true", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860178391690874095e+09,1.79860176350009059913e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'900cdba4c932','main','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','/tmp/sandbox/app-edited',1,1,1,29403,'222ef8ac-76ac-4528-96c6-658e2ef09e04','/tmp/sandbox/scripts/222ef8ac-76ac-4528-96c6-658e2ef09e04.jsonl','All good.',NULL,0,'cb6383be4e567272996a23648a8aaab97e530278',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.12044095993041992187e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(5,'undone','{"name": "undone", "branch": "undone", "prompt": "RUN: echo x > u\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','its merge into main was undone',1.79860179047716164588e+09,1.7986017635005464554e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'900cdba4c932','main','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','/tmp/sandbox/app-undone',1,1,1,29553,'f7dcb977-eb4f-44ad-831c-335868bf9a5a','/tmp/sandbox/scripts/f7dcb977-eb4f-44ad-831c-335868bf9a5a.jsonl','All good.',NULL,0,'f784aa02b169b394692c644bd8bde92d82717318',NULL,0,NULL,0,'f784aa02b169b394692c644bd8bde92d82717318','8cb050cbd76a60b268722dda72660ae69a11f360',NULL,'[]',NULL,NULL,NULL,1.1210727691650390625e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(6,'asking','{"name": "asking", "branch": "asking", "prompt": "Do asking.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": ["make deploy"], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','nothing new for main',1.79860181161763024327e+09,1.79860176350095629692e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'aa21e7e0966f','main','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','b95bd7069f9ca2c451d958b43bc4efb0ffb016c6','/tmp/sandbox/app-asking',1,1,1,29269,'5440728b-d70c-44c2-b4d7-61ffec413803','/tmp/sandbox/scripts/5440728b-d70c-44c2-b4d7-61ffec413803.jsonl','All good.',NULL,0,'b95bd7069f9ca2c451d958b43bc4efb0ffb016c6',NULL,0,NULL,0,'b95bd7069f9ca2c451d958b43bc4efb0ffb016c6',NULL,NULL,'[]',NULL,NULL,NULL,2.99440145492553710937e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'restarted','{"name": "restarted", "branch": "restarted", "prompt": "Do restarted.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "test -e again && until [ -e /tmp/sandbox/go ]; do sleep 0.05; done; touch again; git add again; git commit -qm Again", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','checking','running its check: test -e again && until [ -e /tmp/sandbox/go ]; do sleep 0.05; done; touch again; git add again; git commit -qm Again',1.79860184369072222706e+09,1.79860184212353277203e+09,'[]',0,NULL,0,NULL,'',6,'e0eb849b5631','main','17d37550542d67eb56c147df4d015e70a22d3d1c','17d37550542d67eb56c147df4d015e70a22d3d1c','/tmp/sandbox/app-restarted',1,1,1,28890,'badbe60d-e4f5-4306-bec7-5e4ef89cc559','/tmp/sandbox/scripts/badbe60d-e4f5-4306-bec7-5e4ef89cc559.jsonl','All good.',NULL,0,'17d37550542d67eb56c147df4d015e70a22d3d1c',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.94620370864868164062e-01,0,0,0,0,0.0,0,0);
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
