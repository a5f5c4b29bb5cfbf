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
INSERT INTO "events" VALUES(1,1.79860198019199609754e+09,'opened','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860198019344258305e+09,'conflicting','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.7986019802455041408e+09,'synced','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860198024617481231e+09,'unsynced','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860198024706172941e+09,'ordered','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860198026004528999e+09,'refused','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.7986019802606315613e+09,'queued','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79860198046106147763e+09,'opened','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(9,1.79860198046750116348e+09,'conflicting','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860198046792721751e+09,'synced','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860198046817207342e+09,'unsynced','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.7986019804683976174e+09,'ordered','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79860198046877264974e+09,'refused','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(14,1.79860198046908235543e+09,'queued','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(15,1.79860198308391809468e+09,'opened','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860198308460903166e+09,'conflicting','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(17,1.79860198323341655734e+09,'unsynced','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(18,1.79860198330474376675e+09,'opened','task:opened','tool','echo x > opened','{"tool": "Bash"}');
INSERT INTO "events" VALUES(19,1.7986019833056931496e+09,'synced','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(20,1.79860198332273030284e+09,'conflicting','task:conflicting','tool','echo ours > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(21,1.79860198374478101731e+09,'unsynced','task:unsynced','tool','echo x > unsynced','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79860198374559760101e+09,'ordered','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860198378442096706e+09,'opened','task:opened','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(24,1.79860198378561925887e+09,'opened','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(25,1.79860198381118035321e+09,'conflicting','task:conflicting','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(26,1.79860198381171393399e+09,'conflicting','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(27,1.79860198381251025195e+09,'synced','task:synced','tool','echo x > synced','{"tool": "Bash"}');
INSERT INTO "events" VALUES(28,1.79860198386268401145e+09,'ordered','task:ordered','tool','echo x > ordered','{"tool": "Bash"}');
INSERT INTO "events" VALUES(29,1.79860198386350727088e+09,'queued','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(30,1.79860198386420273774e+09,'refused','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(31,1.79860198386508440965e+09,'unsynced','task:unsynced','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(32,1.79860198386547517771e+09,'unsynced','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(33,1.79860198390293693545e+09,'synced','task:synced','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(34,1.79860198390333533282e+09,'synced','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(35,1.79860198448732137681e+09,'refused','task:refused','tool','echo x > refused','{"tool": "Bash"}');
INSERT INTO "events" VALUES(36,1.79860198448829293254e+09,'queued','task:queued','tool','echo x > queued','{"tool": "Bash"}');
INSERT INTO "events" VALUES(37,1.79860198448912501339e+09,'ordered','task:ordered','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(38,1.79860198448952841756e+09,'ordered','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(39,1.79860198469493579864e+09,'refused','task:refused','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(40,1.79860198469551849369e+09,'refused','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(41,1.79860198469645857807e+09,'queued','task:queued','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(42,1.79860198469683265688e+09,'queued','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(43,1.79860199586547780037e+09,'refused','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(44,1.79860199614724016185e+09,'synced','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(45,1.7986019962551758289e+09,'queued','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(46,1.79860199644296765326e+09,'unsynced','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(47,1.79860199648693680767e+09,'conflicting','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(48,1.7986019966988737583e+09,'ordered','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(49,1.7986019984824819565e+09,'opened','keeper','pushed','d997b07f5 to origin/opened','{}');
INSERT INTO "events" VALUES(50,1.79860200032264971729e+09,'opened','keeper','state','done: pull request https://github.test/acme/shop/pull/1','{"state": "done"}');
INSERT INTO "events" VALUES(51,1.79860200387206530569e+09,'opened','keeper','inbox','#1 pull_request: On https://github.test/acme/shop/pull/1: lint failed. Approve to have its agent fix that and push. The check lint failed (https://github.test/acme/shop/runs/1000). The end of its log: Too short.','{"topic": "pull_request"}');
INSERT INTO "events" VALUES(52,1.79860202603505158424e+09,'synced','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(53,1.7986020260359930992e+09,'conflicting','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(54,1.79860202839020895957e+09,'conflicting','keeper','synced','conflicts with main in same','{}');
INSERT INTO "events" VALUES(55,1.79860202839108753204e+09,'conflicting','keeper','message','Others have added commits to main. They have been merged into your worktree, and that merge waits for you to resolve its conflicts and commit it. Then give your outcome again.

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
- same','{"note": false}');
INSERT INTO "events" VALUES(56,1.79860202840231442455e+09,'conflicting','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(57,1.79860202884469652174e+09,'conflicting','keeper','delivered','feedback #2','{"message": 2}');
INSERT INTO "events" VALUES(58,1.7986020298962669372e+09,'synced','keeper','synced','merged main at fdfaa7ffe','{}');
INSERT INTO "events" VALUES(59,1.79860203145902919764e+09,'synced','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(60,1.79860204533748722077e+09,'synced','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(61,1.79860204990053129192e+09,'synced','keeper','pushed','8ca2132f6 to origin/synced','{}');
INSERT INTO "events" VALUES(62,1.79860205515337061884e+09,'synced','keeper','state','done: pull request https://github.test/acme/shop/pull/2','{"state": "done"}');
INSERT INTO "events" VALUES(63,1.79860205834204459193e+09,'synced','keeper','forge','cannot read https://github.test/acme/shop/pull/2: Cannot read the comments on pull request 2: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','{}');
INSERT INTO "events" VALUES(64,1.7986020663752374649e+09,'offline','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(65,1.79860206680327296257e+09,'offline','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(66,1.79860206702466201783e+09,'offline','keeper','fetched','It started without the latest commits of origin/main. Cannot fetch from origin: ssh: connect to host github.test port 22: Connection refused
fatal: Could not read from remote repository.

Please make sure you have the correct access rights
and the repository exists.','{}');
INSERT INTO "events" VALUES(67,1.79860206807526230811e+09,'opened','keeper','forge','cannot read https://github.test/acme/shop/pull/1: Cannot read pull request 1 of acme/shop: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','{}');
INSERT INTO "events" VALUES(68,1.79860206835333657268e+09,'offline','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(69,1.79860206848727130889e+09,'offline','task:offline','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(70,1.79860206848779726027e+09,'offline','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(71,1798602069.83541,'offline','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(72,1.79860207384869050977e+09,'refused','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(73,1.79860207698108267781e+09,'refused','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(74,1.79860207699220395085e+09,'refused','keeper','inbox','#3 remote: not pushed: Cannot list the pull requests from refused: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','{"topic": "remote"}');
INSERT INTO "events" VALUES(75,1.79860208807691740991e+09,'unsynced','human','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(76,1.79860209191727566714e+09,'ordered','human','state','checking: at its gates','{"state": "checking"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["24fe17a49f405dcd"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601973511549822 555"}]');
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
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('hand_in:7','[{"resumed": null}]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:7','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('feedback:1','[{"told": [], "shown": ["check run-1000"], "rounds": 0, "push_fix": false, "is_stopped": false}]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:2','[null]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[true]');
INSERT INTO "facts" VALUES('sync:2','[[]]');
INSERT INTO "facts" VALUES('sync:3','[[]]');
INSERT INTO "facts" VALUES('first_base:3','["76f9e7d625486c6bb31165c28a6e91bd41c1a6bf"]');
INSERT INTO "facts" VALUES('merge_request:3','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('feedback:3','[{"told": [], "shown": [], "rounds": 0, "push_fix": false, "is_stopped": false}]');
INSERT INTO "facts" VALUES('sync_conflicts:3','[false]');
INSERT INTO "facts" VALUES('pull_request_order:3','[null]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf", "base": "add"}]');
INSERT INTO "facts" VALUES('start_warning:8','["It started without the latest commits of origin/main. Cannot fetch from origin: ssh: connect to host github.test port 22: Connection refused\nfatal: Could not read from remote repository.\n\nPlease make sure you have the correct access rights\nand the repository exists."]');
INSERT INTO "facts" VALUES('pull_request:1','[{"number": 1, "url": "https://github.test/acme/shop/pull/1", "remote": "origin", "base": "main", "source": "origin", "branch": "opened", "head": "d997b07f5b10e19a43db731cb5191e645efc23bd", "state": "open", "is_draft": false, "is_watched": true, "pushed": "d997b07f5b10e19a43db731cb5191e645efc23bd", "stacked_on": null, "needs_sync": false, "checks": {"failed": 1}, "review": null, "error": "Cannot read pull request 1 of acme/shop: Post \"https://github.test/api/graphql\": EOF Check your connection, and `gh auth status --hostname github.test`."}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('restarts:8','[0]');
INSERT INTO "facts" VALUES('spool','[["16.10828.json 1798602068432875258"]]');
INSERT INTO "facts" VALUES('owners_files:8','[{}]');
INSERT INTO "facts" VALUES('hand_in:8','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:8','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:8','[false]');
INSERT INTO "facts" VALUES('pull_request:3','[{"number": 2, "url": "https://github.test/acme/shop/pull/2", "remote": "origin", "base": "main", "source": "origin", "branch": "synced", "head": "8ca2132f6de6ec7b3dd0209bc8a3ee605e052acf", "state": "open", "is_draft": false, "is_watched": true, "pushed": "8ca2132f6de6ec7b3dd0209bc8a3ee605e052acf", "stacked_on": null, "needs_sync": false, "checks": {}, "review": null, "error": "Cannot read pull request 2 of acme/shop: Post \"https://github.test/api/graphql\": EOF Check your connection, and `gh auth status --hostname github.test`."}]');
INSERT INTO "facts" VALUES('merge_request:6','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('pull_request_order:6','[null]');
INSERT INTO "facts" VALUES('sync:4','[["branch", "target"]]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('pull_request_order:5','[{"title": "A title", "is_draft": true}]');
INSERT INTO "facts" VALUES('merge_request:5','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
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
INSERT INTO "messages" VALUES(1,1.79860200387185883517e+09,1,'keeper','human','pull_request','On https://github.test/acme/shop/pull/1: lint failed. Approve to have its agent fix that and push.

The check lint failed (https://github.test/acme/shop/runs/1000). The end of its log:
Too short.','open',1,NULL,1,NULL,'','{"ids": ["check run-1000"]}');
INSERT INTO "messages" VALUES(2,1.79860202839134240152e+09,2,'keeper','agent','feedback','Others have added commits to main. They have been merged into your worktree, and that merge waits for you to resolve its conflicts and commit it. Then give your outcome again.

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
- same','closed',1,NULL,0,NULL,'','{"run": 2, "way": "paste", "at": 1798602028.719616, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.7986020769818305969e+09,6,'keeper','human','remote','not pushed: Cannot list the pull requests from refused: Post "https://github.test/api/graphql": EOF Check your connection, and `gh auth status --hostname github.test`.','open',1,NULL,1,NULL,'','{"command": "pr"}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/52c265e8-ddb6-41eb-9168-59717e43b79a.jsonl','[114]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/075cf785-f157-44e9-adf4-82c551322b76.jsonl','[156]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/37632d56-1ade-460b-83e6-95a9fc1b71ca.jsonl','[160]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/855ce165-12e7-48bb-b404-7ae04d055d0a.jsonl','[158]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/6a78c622-3662-45f1-abab-b5ee930e4784.jsonl','[158]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/0cd153df-3510-4d40-bd06-101bca56d3e7.jsonl','[156]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/2548672e-00c6-475c-bc64-386c468d279d.jsonl','[1806]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/scripts/4e386c4f-2067-48e7-acb2-ce36cdfd6a2b.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860198175311517716e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',666,'/tmp/sandbox/tmux-0/default',660,'%0',1.79860198378375363346e+09,0,'[]',NULL,'/tmp/sandbox/scripts/52c265e8-ddb6-41eb-9168-59717e43b79a.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,2,'agent',1.79860198178243374826e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',669,'/tmp/sandbox/tmux-0/default',660,'%1',1.79860202884489750862e+09,1,'[]',NULL,'/tmp/sandbox/scripts/2548672e-00c6-475c-bc64-386c468d279d.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,3,'agent',1.79860198182839322094e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',676,'/tmp/sandbox/tmux-0/default',660,'%2',1798601983.90253,0,'[]',NULL,'/tmp/sandbox/scripts/075cf785-f157-44e9-adf4-82c551322b76.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,4,'agent',1.79860198185481262207e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',678,'/tmp/sandbox/tmux-0/default',660,'%3',1.79860198386471390723e+09,0,'[]',NULL,'/tmp/sandbox/scripts/37632d56-1ade-460b-83e6-95a9fc1b71ca.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(5,5,'agent',1.79860198185545611384e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',680,'/tmp/sandbox/tmux-0/default',660,'%4',1.79860198448879790309e+09,0,'[]',NULL,'/tmp/sandbox/scripts/855ce165-12e7-48bb-b404-7ae04d055d0a.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,6,'agent',1.79860198274048519134e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',702,'/tmp/sandbox/tmux-0/default',660,'%5',1.79860198458157896994e+09,0,'[]',NULL,'/tmp/sandbox/scripts/6a78c622-3662-45f1-abab-b5ee930e4784.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,7,'agent',1.79860198274118328093e+09,0,'0e403a8cd9e2','claude','sonnet',NULL,0,0,'',704,'/tmp/sandbox/tmux-0/default',660,'%6',1.79860198469611954688e+09,0,'[]',NULL,'/tmp/sandbox/scripts/0cd153df-3510-4d40-bd06-101bca56d3e7.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,3,'commit',1.79860198619857454297e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'ff1092f6',1264,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199152741861341e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(9,4,'commit',1.79860198647822165487e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'18b85c0a',1326,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199184307432171e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,2,'commit',1.79860198656769275666e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'c2e7cd9d',1327,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199146301102642e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'commit',1.79860198659607505803e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'e9828f9b',1342,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199083933520319e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(12,7,'commit',1.79860198687310290335e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'47f51794',1380,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199156528043746e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(13,6,'commit',1.79860198746027541158e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'da63b3a1',1470,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199167984890935e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(14,5,'commit',1.79860198769613647456e+09,1,'0e403a8cd9e2','claude',NULL,NULL,0,0,'7c65904b',1487,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860199210231351853e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(15,3,'commit',1.79860202848449301721e+09,1,'de510c4529a5','claude',NULL,NULL,0,0,'90aa1137',5747,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860202971287226679e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(16,8,'agent',1.79860206752472519872e+09,0,'437f73061360','claude','sonnet',NULL,0,0,'',10739,'/tmp/sandbox/tmux-0/default',660,'%7',1.79860206848676300048e+09,0,'[]',NULL,'/tmp/sandbox/scripts/4e386c4f-2067-48e7-acb2-ce36cdfd6a2b.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'opened','{"name": "opened", "branch": "opened", "prompt": "Do opened.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "pr", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','cannot reach the forge (Cannot read pull request 1 of acme/shop: Post "https://gith…), 1 check failed: pull request https://github.test/acme/shop/pull/1',1.79860200032263827319e+09,1.79860198015043354032e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'0e403a8cd9e2','main','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-opened',1,1,1,20294,'52c265e8-ddb6-41eb-9168-59717e43b79a','/tmp/sandbox/scripts/52c265e8-ddb6-41eb-9168-59717e43b79a.jsonl','All good.',NULL,0,'d997b07f5b10e19a43db731cb5191e645efc23bd',NULL,0,NULL,0,NULL,NULL,'https://github.test/acme/shop/pull/1','[]',NULL,NULL,NULL,7.01702594757080078125e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'conflicting','{"name": "conflicting", "branch": "conflicting", "prompt": "Do conflicting.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','thinking',1.79860202840230393411e+09,1.79860198019310641281e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'de510c4529a5','main','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-conflicting',1,1,1,21689,'2548672e-00c6-475c-bc64-386c468d279d','/tmp/sandbox/scripts/2548672e-00c6-475c-bc64-386c468d279d.jsonl','All good.',NULL,0,'535713fc58eab405a46f8a8a0352d65e41ca9241',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,7.2710323333740234375e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'synced','{"name": "synced", "branch": "synced", "prompt": "RUN: echo x > synced\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','cannot reach the forge (Cannot read pull request 2 of acme/shop: Post "https://gith…): pull request https://github.test/acme/shop/pull/2',1.79860205515335965162e+09,1.79860198019390869145e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'401219dee417','main','fdfaa7ffe559d531b417ddc7e26f0ec56bde4952','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-synced',1,1,1,24143,'075cf785-f157-44e9-adf4-82c551322b76','/tmp/sandbox/scripts/075cf785-f157-44e9-adf4-82c551322b76.jsonl','All good.',NULL,0,'8ca2132f6de6ec7b3dd0209bc8a3ee605e052acf',NULL,0,NULL,0,NULL,NULL,'https://github.test/acme/shop/pull/2','[]',NULL,NULL,NULL,5.9764194488525390625e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(4,'unsynced','{"name": "unsynced", "branch": "unsynced", "prompt": "RUN: echo x > unsynced\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','checking','at its gates',1.7986020880768921375e+09,1798601980.24592,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'770ba4c97216','main','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-unsynced',1,1,1,29498,'37632d56-1ade-460b-83e6-95a9fc1b71ca','/tmp/sandbox/scripts/37632d56-1ade-460b-83e6-95a9fc1b71ca.jsonl','All good.',NULL,0,'53b99dd1212304f2f32f1102b95c5d7ef82fc1d1',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,6.32060289382934570312e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(5,'ordered','{"name": "ordered", "branch": "ordered", "prompt": "RUN: echo x > ordered\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','checking','at its gates',1.79860209191723704339e+09,1.7986019802467155457e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'ca621c79b9a5','main','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-ordered',1,1,1,24349,'855ce165-12e7-48bb-b404-7ae04d055d0a','/tmp/sandbox/scripts/855ce165-12e7-48bb-b404-7ae04d055d0a.jsonl','All good.',NULL,0,'7de37a57cec7e38157991a3e141d9f31007be3cc',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,7.43931055068969726562e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(6,'refused','{"name": "refused", "branch": "refused", "prompt": "RUN: echo x > refused\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860207698106694222e+09,1.79860198025971627236e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'910558e4f391','main','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-refused',1,1,1,24204,'6a78c622-3662-45f1-abab-b5ee930e4784','/tmp/sandbox/scripts/6a78c622-3662-45f1-abab-b5ee930e4784.jsonl','All good.',NULL,0,'2cea845d536534e4d5d166e13ec0298462c857fd',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,8.31313848495483398437e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'queued','{"name": "queued", "branch": "queued", "prompt": "RUN: echo x > queued\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','waits to be merged into main',1.7986019962551629543e+09,1.79860198026039481162e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'a231d85cbdff','main','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','76f9e7d625486c6bb31165c28a6e91bd41c1a6bf','/tmp/sandbox/app-queued',1,1,1,29947,'0cd153df-3510-4d40-bd06-101bca56d3e7','/tmp/sandbox/scripts/0cd153df-3510-4d40-bd06-101bca56d3e7.jsonl','All good.',NULL,0,'596856ecc5eba5ac6e98a7f330c5298638f639f8',NULL,0,'main',0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,8.33326578140258789062e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'offline','{"name": "offline", "branch": "offline", "prompt": "Do offline.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": "origin/main", "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860206983539867397e+09,1.79860206634464097025e+09,'[]',0,NULL,0,NULL,'',7,'437f73061360','main','fdfaa7ffe559d531b417ddc7e26f0ec56bde4952','fdfaa7ffe559d531b417ddc7e26f0ec56bde4952','/tmp/sandbox/app-offline',1,1,1,25782,'4e386c4f-2067-48e7-acb2-ce36cdfd6a2b','/tmp/sandbox/scripts/4e386c4f-2067-48e7-acb2-ce36cdfd6a2b.jsonl','All good.',NULL,0,'fdfaa7ffe559d531b417ddc7e26f0ec56bde4952',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.34462118148803710937e-01,0,0,0,0,0.0,0,0);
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
