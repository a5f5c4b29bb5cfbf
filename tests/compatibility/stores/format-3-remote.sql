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
INSERT INTO "events" VALUES(1,1.79860106229309415822e+09,'opened','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860106231450366971e+09,'conflicting','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860106231536459923e+09,'synced','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860106231606340409e+09,'unsynced','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860106231671881675e+09,'ordered','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860106231733250618e+09,'refused','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860106233320236205e+09,'queued','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79860106246160817147e+09,'opened','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(9,1.79860106247816729546e+09,'conflicting','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.7986010624784948826e+09,'synced','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860106247879886621e+09,'unsynced','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.7986010624795556068e+09,'ordered','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79860106248000621792e+09,'refused','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(14,1.79860106248034334183e+09,'queued','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(15,1.79860106491529417034e+09,'opened','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860106509513401982e+09,'unsynced','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(17,1.79860106516331434245e+09,'conflicting','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(18,1.79860106549403047562e+09,'opened','task:opened','tool','echo x > opened','{"tool": "Bash"}');
INSERT INTO "events" VALUES(19,1.79860106549497914311e+09,'unsynced','task:unsynced','tool','echo x > unsynced','{"tool": "Bash"}');
INSERT INTO "events" VALUES(20,1.79860106555490541465e+09,'synced','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(21,1.79860106555639362338e+09,'conflicting','task:conflicting','tool','echo ours > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79860106562366461749e+09,'ordered','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860106566738867754e+09,'unsynced','task:unsynced','reply','All good.
OUTCOME: done','{"run": 4}');
INSERT INTO "events" VALUES(24,1.79860106570602440835e+09,'unsynced','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(25,1.79860106570899581914e+09,'synced','task:synced','tool','echo x > synced','{"tool": "Bash"}');
INSERT INTO "events" VALUES(26,1.79860106574626827237e+09,'opened','task:opened','reply','All good.
OUTCOME: done','{"run": 1}');
INSERT INTO "events" VALUES(27,1.7986010657470149994e+09,'opened','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(28,1.79860106576645398137e+09,'ordered','task:ordered','tool','echo x > ordered','{"tool": "Bash"}');
INSERT INTO "events" VALUES(29,1.79860106576767754559e+09,'conflicting','task:conflicting','reply','All good.
OUTCOME: done','{"run": 2}');
INSERT INTO "events" VALUES(30,1.7986010657681732178e+09,'conflicting','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(31,1.79860106627768158915e+09,'refused','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(32,1.79860106633224582674e+09,'ordered','task:ordered','reply','All good.
OUTCOME: done','{"run": 5}');
INSERT INTO "events" VALUES(33,1.79860106633275580408e+09,'ordered','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(34,1.79860106638535189628e+09,'synced','task:synced','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(35,1.79860106638586449622e+09,'synced','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(36,1.79860106640844726565e+09,'refused','task:refused','tool','echo x > refused','{"tool": "Bash"}');
INSERT INTO "events" VALUES(37,1.79860106640977334977e+09,'queued','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(38,1.79860106646950912477e+09,'refused','task:refused','reply','All good.
OUTCOME: done','{"run": 6}');
INSERT INTO "events" VALUES(39,1.79860106648121190068e+09,'refused','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(40,1.79860106648308610915e+09,'queued','task:queued','tool','echo x > queued','{"tool": "Bash"}');
INSERT INTO "events" VALUES(41,1.79860106719033384327e+09,'queued','task:queued','reply','All good.
OUTCOME: done','{"run": 7}');
INSERT INTO "events" VALUES(42,1.79860106719091749193e+09,'queued','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(43,1798601075.96347,'unsynced','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(44,1.79860107639079022405e+09,'conflicting','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(45,1.79860107650653791426e+09,'refused','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(46,1.79860107663884830476e+09,'synced','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(47,1.798601076717653513e+09,'ordered','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(48,1.79860107681856441494e+09,'queued','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(49,1.79860107778052806851e+09,'opened','keeper','pushed','03f8d0fb4 to origin/opened','{}');
INSERT INTO "events" VALUES(50,1.79860107911273360255e+09,'opened','keeper','state','done: pull request https://github.test/acme/shop/pull/1','{"state": "done"}');
INSERT INTO "events" VALUES(51,1.79860108239162302013e+09,'opened','keeper','inbox','#1 pull_request: On https://github.test/acme/shop/pull/1: lint failed. Approve to have its agent fix that and push. The check lint failed (https://github.test/acme/shop/runs/1000). The end of its log: Too short.','{"topic": "pull_request"}');
INSERT INTO "events" VALUES(52,1.79860108619060802461e+09,'synced','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(53,1.79860108619148850446e+09,'conflicting','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(54,1.79860108739151072507e+09,'conflicting','keeper','synced','conflicts with main in same','{}');
INSERT INTO "events" VALUES(55,1.79860108739170908927e+09,'conflicting','keeper','message','Others have added commits to main. They have been merged into your worktree, and that merge waits for you to resolve its conflicts and commit it. Then give your outcome again.

Your work has to be combined with other work that reached the target branch first. The two conflict,
or they fail a check together. The other work is already accepted, so the result must do both what it
was meant to do and what your task asks.

1. Understand the other side before you edit: its stated intent, its commits and its tests.
2. Resolve each conflict by writing the code that serves both. Never just pick a side: no `--ours`,
   `--theirs` or `-X`, no reverting the other work, and no dropping your own. Regenerate lock files and
   other generated files with their tools, once their sources are merged.
3. Look beyond the marked lines. A renamed function, a changed signature or a new rule on one side can
   break code on the other that merged cleanly. That is the usual cause of a check that fails only on
   the merged result: fix it there, and do not weaken or delete either side''s tests.
4. Make sure that no conflict markers remain, run the tests of both sides, and commit on your own
   branch. Leave the target branch alone, and add nothing that the merge does not need.

If the two intents truly contradict each other, do not choose between them. Say what the choice is,
and end with `OUTCOME: blocked`. Otherwise give your account of the whole task again, add how each
side''s intent was kept, and end with `OUTCOME: done`.

These files conflict:
- same','{"note": false, "topic": "feedback"}');
INSERT INTO "events" VALUES(56,1.79860108739247155184e+09,'conflicting','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(57,1.79860108766085577012e+09,'conflicting','keeper','delivered','feedback #2','{"message": 2}');
INSERT INTO "events" VALUES(58,1.79860108913832831382e+09,'synced','keeper','synced','merged main at b2998e8b7','{}');
INSERT INTO "events" VALUES(59,1.79860109062214040755e+09,'synced','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(60,1.79860109290869927406e+09,'synced','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(61,1.79860109583825969695e+09,'synced','keeper','pushed','6b6eaa965 to origin/synced','{}');
INSERT INTO "events" VALUES(62,1.7986010997904479504e+09,'synced','keeper','state','done: pull request https://github.test/acme/shop/pull/2','{"state": "done"}');
INSERT INTO "events" VALUES(63,1.79860110082213687891e+09,'synced','keeper','forge','cannot read https://github.test/acme/shop/pull/2: Cannot read pull request 2 of acme/shop: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','{}');
INSERT INTO "events" VALUES(64,1.79860110207690906524e+09,'offline','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(65,1.79860110212074208266e+09,'offline','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(66,1.79860110221050095561e+09,'offline','keeper','fetched','It started without the latest commits of origin/main. Cannot fetch from origin: ssh: connect to host github.test port 22: Connection refused
fatal: Could not read from remote repository.

Please make sure you have the correct access rights
and the repository exists.','{}');
INSERT INTO "events" VALUES(67,1.79860110253908610342e+09,'offline','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(68,1.79860110266869711878e+09,'offline','task:offline','reply','All good.
OUTCOME: done','{"run": 16}');
INSERT INTO "events" VALUES(69,1.79860110266928982731e+09,'offline','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(70,1.79860110312091588972e+09,'offline','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(71,1.79860110385945630071e+09,'refused','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(72,1.79860110531875848774e+09,'refused','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(73,1.79860110533078813551e+09,'refused','keeper','inbox','#3 remote: not pushed: Cannot list the pull requests from refused: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','{"topic": "remote"}');
INSERT INTO "events" VALUES(74,1.79860110828682184217e+09,'unsynced','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(75,1.79860111041476249688e+09,'ordered','human','state','checking: at its gates','{"state": "checking"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["030ded811468b4b6"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601059667526651 555"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "merge": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:4','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:6','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:7','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('unclear_reply:7','[null]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["03f8d0fb4c1b91ec9407ebc2e131db3c91577340"]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:4','["a9a9d24edee554ce9113defd218462c6bbc8b245"]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('hand_in:7','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:5','["28e53b382ddb57ccf2a8e87ef4eced9c632a37c7"]');
INSERT INTO "facts" VALUES('handed_in:7','["40fb18c7c9245f30cfdfc92cb7c8ce1510d30396"]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('plan_only:4','[false]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('plan_only:2','[false]');
INSERT INTO "facts" VALUES('plan_only:6','[false]');
INSERT INTO "facts" VALUES('plan_only:5','[false]');
INSERT INTO "facts" VALUES('plan_only:7','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:7','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('pull_request:1','[{"number": 1, "url": "https://github.test/acme/shop/pull/1", "remote": "origin", "base": "main", "source": "origin", "branch": "opened", "head": "03f8d0fb4c1b91ec9407ebc2e131db3c91577340", "state": "open", "is_draft": false, "is_watched": true, "pushed": "03f8d0fb4c1b91ec9407ebc2e131db3c91577340", "stacked_on": null, "needs_sync": false, "checks": {"failed": 1}, "review": null, "error": null}]');
INSERT INTO "facts" VALUES('feedback:1','[{"told": [], "shown": ["check run-1000"], "rounds": 0, "push_fix": false, "is_stopped": false}]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('unclear_reply:2','[null]');
INSERT INTO "facts" VALUES('handed_in:2','["dc653baac2dd3fcb2bf51073db28b2a8873afe2f"]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:2','[null]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[true]');
INSERT INTO "facts" VALUES('sync:2','[[]]');
INSERT INTO "facts" VALUES('sync:3','[[]]');
INSERT INTO "facts" VALUES('first_base:3','["7cabbc1bc2e8912cdfd24a3898c721575eaad971"]');
INSERT INTO "facts" VALUES('plan_only:3','[false]');
INSERT INTO "facts" VALUES('merge_request:3','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('unclear_reply:3','[null]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:3','["6b6eaa9657a960c90e00689c54c0d1a279814b9d"]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('feedback:3','[{"told": [], "shown": [], "rounds": 0, "push_fix": false, "is_stopped": false}]');
INSERT INTO "facts" VALUES('sync_conflicts:3','[false]');
INSERT INTO "facts" VALUES('pull_request_order:3','[null]');
INSERT INTO "facts" VALUES('pull_request:3','[{"number": 2, "url": "https://github.test/acme/shop/pull/2", "remote": "origin", "base": "main", "source": "origin", "branch": "synced", "head": "6b6eaa9657a960c90e00689c54c0d1a279814b9d", "state": "open", "is_draft": false, "is_watched": true, "pushed": "6b6eaa9657a960c90e00689c54c0d1a279814b9d", "stacked_on": null, "needs_sync": false, "checks": {}, "review": null, "error": "Cannot read pull request 2 of acme/shop: Post \"https://github.test/api/graphql\": EOF Check your connection, and `gh auth status --hostname github.test`."}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf", "base": "add"}]');
INSERT INTO "facts" VALUES('start_warning:8','["It started without the latest commits of origin/main. Cannot fetch from origin: ssh: connect to host github.test port 22: Connection refused\nfatal: Could not read from remote repository.\n\nPlease make sure you have the correct access rights\nand the repository exists."]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('restarts:8','[0]');
INSERT INTO "facts" VALUES('unclear_reply:8','[null]');
INSERT INTO "facts" VALUES('spool','[["16.20825.json 1798601102576846044"]]');
INSERT INTO "facts" VALUES('owners_files:8','[{}]');
INSERT INTO "facts" VALUES('hand_in:8','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:8','["b2998e8b7f236cc27d2feeeb5ff2acc89e5d00c6"]');
INSERT INTO "facts" VALUES('weakened_tests:8','[[]]');
INSERT INTO "facts" VALUES('plan_only:8','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:8','[false]');
INSERT INTO "facts" VALUES('merge_request:6','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('unclear_reply:6','[null]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:6','["9ed3c77e0d46a03920e34802eea1ef7a4998e430"]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('pull_request_order:6','[null]');
INSERT INTO "facts" VALUES('sync:4','[["branch", "target"]]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('unclear_reply:4','[null]');
INSERT INTO "facts" VALUES('pull_request_order:5','[{"title": "A title", "is_draft": true}]');
INSERT INTO "facts" VALUES('merge_request:5','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('unclear_reply:5','[null]');
INSERT INTO "facts" VALUES('merge_request:7','[{"message": "A message", "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:7','[0]');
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
INSERT INTO "messages" VALUES(1,1.79860108239140391349e+09,1,'keeper','human','pull_request','On https://github.test/acme/shop/pull/1: lint failed. Approve to have its agent fix that and push.

The check lint failed (https://github.test/acme/shop/runs/1000). The end of its log:
Too short.','open',1,NULL,1,NULL,'','{"ids": ["check run-1000"]}');
INSERT INTO "messages" VALUES(2,1.79860108739194893834e+09,2,'keeper','agent','feedback','Others have added commits to main. They have been merged into your worktree, and that merge waits for you to resolve its conflicts and commit it. Then give your outcome again.

Your work has to be combined with other work that reached the target branch first. The two conflict,
or they fail a check together. The other work is already accepted, so the result must do both what it
was meant to do and what your task asks.

1. Understand the other side before you edit: its stated intent, its commits and its tests.
2. Resolve each conflict by writing the code that serves both. Never just pick a side: no `--ours`,
   `--theirs` or `-X`, no reverting the other work, and no dropping your own. Regenerate lock files and
   other generated files with their tools, once their sources are merged.
3. Look beyond the marked lines. A renamed function, a changed signature or a new rule on one side can
   break code on the other that merged cleanly. That is the usual cause of a check that fails only on
   the merged result: fix it there, and do not weaken or delete either side''s tests.
4. Make sure that no conflict markers remain, run the tests of both sides, and commit on your own
   branch. Leave the target branch alone, and add nothing that the merge does not need.

If the two intents truly contradict each other, do not choose between them. Say what the choice is,
and end with `OUTCOME: blocked`. Otherwise give your account of the whole task again, add how each
side''s intent was kept, and end with `OUTCOME: done`.

These files conflict:
- same','closed',1,NULL,0,NULL,'','{"run": 2, "way": "paste", "at": 1798601087.5969856, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860110533053827288e+09,6,'keeper','human','remote','not pushed: Cannot list the pull requests from refused: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','open',1,NULL,1,NULL,'','{"command": "pr"}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/e1eb25c9-0f25-4f5f-be19-e3528c08e03d.jsonl','[114]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/b94765e5-ac88-450c-a21f-2fb93218bef0.jsonl','[160]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/a648592e-a445-41d8-85b8-bc332c1e0cc7.jsonl','[156]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/9cebf118-f44f-4da3-9952-2ebfd01c5b28.jsonl','[158]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/f4a7a1f6-6210-43a0-bf85-418d5eac7ffe.jsonl','[158]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/376df6f8-757c-48c3-9bdc-fb0e2a50dfd6.jsonl','[156]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/90494097-b61b-44f2-a972-a5613183439e.jsonl','[1806]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/scripts/4b584bb5-ad70-4893-9189-7bcb7d02bb49.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860106351977109911e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16626,'/tmp/sandbox/tmux-0/default',16617,'%0',1.7986010657095661163e+09,0,'[]',NULL,'/tmp/sandbox/scripts/e1eb25c9-0f25-4f5f-be19-e3528c08e03d.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,2,'agent',1.79860106353718614572e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16629,'/tmp/sandbox/tmux-0/default',16617,'%1',1.7986010876610403061e+09,1,'[]',NULL,'/tmp/sandbox/scripts/90494097-b61b-44f2-a972-a5613183439e.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,3,'agent',1.79860106359077358238e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16633,'/tmp/sandbox/tmux-0/default',16617,'%2',1.79860106638493895533e+09,0,'[]',NULL,'/tmp/sandbox/scripts/a648592e-a445-41d8-85b8-bc332c1e0cc7.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,4,'agent',1.79860106359185576438e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16639,'/tmp/sandbox/tmux-0/default',16617,'%3',1.79860106566677188872e+09,0,'[]',NULL,'/tmp/sandbox/scripts/b94765e5-ac88-450c-a21f-2fb93218bef0.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(5,5,'agent',1.79860106360752797132e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16649,'/tmp/sandbox/tmux-0/default',16617,'%4',1.79860106633185076706e+09,0,'[]',NULL,'/tmp/sandbox/scripts/9cebf118-f44f-4da3-9952-2ebfd01c5b28.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,6,'agent',1.79860106440744519232e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16678,'/tmp/sandbox/tmux-0/default',16617,'%5',1.79860106646912121771e+09,0,'[]',NULL,'/tmp/sandbox/scripts/f4a7a1f6-6210-43a0-bf85-418d5eac7ffe.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,7,'agent',1.79860106440826296803e+09,0,'230a9c96ea03','claude','sonnet',NULL,0,0,'',16683,'/tmp/sandbox/tmux-0/default',16617,'%6',1.79860106718979740137e+09,0,'[]',NULL,'/tmp/sandbox/scripts/376df6f8-757c-48c3-9bdc-fb0e2a50dfd6.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,1,'commit',1.79860106737855529783e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'c7dc1373',16966,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860107067376589779e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(9,4,'commit',1.79860106771433567998e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'d896093b',17000,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986010721955132484e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,2,'commit',1.79860106808005213744e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'0f0c1afa',17038,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860107282495260234e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(11,6,'commit',1.79860106844714808457e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'588d11d4',17079,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860107289512515067e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(12,3,'commit',1.79860106876968455316e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'f3819f8f',17111,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860107320280361176e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(13,5,'commit',1.79860106925579571728e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'5ed7145e',17127,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860107347884750367e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(14,7,'commit',1.79860106939070844649e+09,1,'230a9c96ea03','claude',NULL,NULL,0,0,'6e5817ad',17133,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860107313336181644e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(15,3,'commit',1.79860108796684551235e+09,1,'24a4837de064','claude',NULL,NULL,0,0,'3f4499ef',19162,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860108901682162283e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(16,8,'agent',1.79860110232684350015e+09,0,'7a06f9fb4a43','claude','sonnet',NULL,0,0,'',20805,'/tmp/sandbox/tmux-0/default',16617,'%7',1.79860110266816258426e+09,0,'[]',NULL,'/tmp/sandbox/scripts/4b584bb5-ad70-4893-9189-7bcb7d02bb49.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'opened','{"name": "opened", "branch": "opened", "prompt": "Do opened.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "pr", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','1 check failed: pull request https://github.test/acme/shop/pull/1',1.79860107911272144322e+09,1.79860106229028868674e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'230a9c96ea03','main','7cabbc1bc2e8912cdfd24a3898c721575eaad971','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-opened',1,1,1,26852,'e1eb25c9-0f25-4f5f-be19-e3528c08e03d','/tmp/sandbox/scripts/e1eb25c9-0f25-4f5f-be19-e3528c08e03d.jsonl','All good.',NULL,0,'03f8d0fb4c1b91ec9407ebc2e131db3c91577340',NULL,0,NULL,0,NULL,NULL,'https://github.test/acme/shop/pull/1','[]',NULL,NULL,NULL,8.31731557846069335937e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'conflicting','{"name": "conflicting", "branch": "conflicting", "prompt": "Do conflicting.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','thinking',1.7986010873924622536e+09,1.7986010622938539982e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'24a4837de064','main','7cabbc1bc2e8912cdfd24a3898c721575eaad971','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-conflicting',1,1,1,23421,'90494097-b61b-44f2-a972-a5613183439e','/tmp/sandbox/scripts/90494097-b61b-44f2-a972-a5613183439e.jsonl','All good.',NULL,0,'dc653baac2dd3fcb2bf51073db28b2a8873afe2f',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.04860067367553710937e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'synced','{"name": "synced", "branch": "synced", "prompt": "RUN: echo x > synced\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','cannot reach the forge (Cannot read pull request 2 of acme/shop: Post "https://gith…): pull request https://github.test/acme/shop/pull/2',1.79860109979043292999e+09,1.79860106231510305397e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'f2c7277da81d','main','b2998e8b7f236cc27d2feeeb5ff2acc89e5d00c6','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-synced',1,1,1,27112,'a648592e-a445-41d8-85b8-bc332c1e0cc7','/tmp/sandbox/scripts/a648592e-a445-41d8-85b8-bc332c1e0cc7.jsonl','All good.',NULL,0,'6b6eaa9657a960c90e00689c54c0d1a279814b9d',NULL,0,NULL,0,NULL,NULL,'https://github.test/acme/shop/pull/2','[]',NULL,NULL,NULL,8.30960512161254882812e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(4,'unsynced','{"name": "unsynced", "branch": "unsynced", "prompt": "RUN: echo x > unsynced\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','checking','at its gates',1.79860110828674721718e+09,1798601062.31581,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'a06a96689c0a','main','7cabbc1bc2e8912cdfd24a3898c721575eaad971','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-unsynced',1,1,1,29635,'b94765e5-ac88-450c-a21f-2fb93218bef0','/tmp/sandbox/scripts/b94765e5-ac88-450c-a21f-2fb93218bef0.jsonl','All good.',NULL,0,'a9a9d24edee554ce9113defd218462c6bbc8b245',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.1088275909423828125e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(5,'ordered','{"name": "ordered", "branch": "ordered", "prompt": "RUN: echo x > ordered\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','checking','at its gates',1.79860111041474080083e+09,1.79860106231645393371e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'d18ed42b5c46','main','7cabbc1bc2e8912cdfd24a3898c721575eaad971','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-ordered',1,1,1,26595,'9cebf118-f44f-4da3-9952-2ebfd01c5b28','/tmp/sandbox/scripts/9cebf118-f44f-4da3-9952-2ebfd01c5b28.jsonl','All good.',NULL,0,'28e53b382ddb57ccf2a8e87ef4eced9c632a37c7',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,7.09066867828369140625e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(6,'refused','{"name": "refused", "branch": "refused", "prompt": "RUN: echo x > refused\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860110531874108313e+09,1.79860106231713461882e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'cc3968e60b29','main','7cabbc1bc2e8912cdfd24a3898c721575eaad971','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-refused',1,1,1,21526,'f4a7a1f6-6210-43a0-bf85-418d5eac7ffe','/tmp/sandbox/scripts/f4a7a1f6-6210-43a0-bf85-418d5eac7ffe.jsonl','All good.',NULL,0,'9ed3c77e0d46a03920e34802eea1ef7a4998e430',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.03525066375732421875e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(7,'queued','{"name": "queued", "branch": "queued", "prompt": "RUN: echo x > queued\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','waits to be merged into main',1.79860107681855273245e+09,1.79860106233278274536e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'fc415f59564f','main','7cabbc1bc2e8912cdfd24a3898c721575eaad971','7cabbc1bc2e8912cdfd24a3898c721575eaad971','/tmp/sandbox/app-queued',1,1,1,23176,'376df6f8-757c-48c3-9bdc-fb0e2a50dfd6','/tmp/sandbox/scripts/376df6f8-757c-48c3-9bdc-fb0e2a50dfd6.jsonl','All good.',NULL,0,'40fb18c7c9245f30cfdfc92cb7c8ce1510d30396',NULL,0,'main',0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,7.811450958251953125e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(8,'offline','{"name": "offline", "branch": "offline", "prompt": "Do offline.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": "origin/main", "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860110312090468401e+09,1.79860110207465910916e+09,'[]',0,NULL,0,NULL,'',7,'7a06f9fb4a43','main','b2998e8b7f236cc27d2feeeb5ff2acc89e5d00c6','b2998e8b7f236cc27d2feeeb5ff2acc89e5d00c6','/tmp/sandbox/app-offline',1,1,1,23559,'4b584bb5-ad70-4893-9189-7bcb7d02bb49','/tmp/sandbox/scripts/4b584bb5-ad70-4893-9189-7bcb7d02bb49.jsonl','All good.',NULL,0,'b2998e8b7f236cc27d2feeeb5ff2acc89e5d00c6',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.30204916000366210937e-01,0,0,0,0,0.0,0,0,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',8);
INSERT INTO "sqlite_sequence" VALUES('runs',16);
INSERT INTO "sqlite_sequence" VALUES('messages',3);
COMMIT;
