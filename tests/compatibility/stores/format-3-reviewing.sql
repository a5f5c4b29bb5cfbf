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
INSERT INTO "events" VALUES(1,1.79860113153298187263e+09,'woken','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860113153392863274e+09,'lead','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860113154247117043e+09,'proposing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.7986011315430445671e+09,'redone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79860113154355168345e+09,'discarded','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79860113164447212212e+09,'woken','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(7,1.7986011316458501816e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(8,1.79860113165842223168e+09,'proposing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(9,1.79860113165869808194e+09,'redone','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(10,1.79860113165898442269e+09,'discarded','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79860113253734183315e+09,'discarded','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(12,1.7986011325617146492e+09,'proposing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(13,1.798601132639913559e+09,'discarded','task:discarded','reply','All good.
OUTCOME: done','{"run": 5}');
INSERT INTO "events" VALUES(14,1.79860113264120197295e+09,'discarded','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(15,1.79860113264939618115e+09,'woken','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860113265442013745e+09,'proposing','task:proposing','tool','supervisor add --draft ''Fix the typo.''','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.79860113274826288222e+09,'redone','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(18,1.79860113274941730504e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(19,1.79860113277552843098e+09,'woken','task:woken','tool','echo x > woken','{"tool": "Bash"}');
INSERT INTO "events" VALUES(20,1.79860113296885085103e+09,'redone','task:redone','reply','All good.
OUTCOME: done','{"run": 4}');
INSERT INTO "events" VALUES(21,1.79860113296936845782e+09,'redone','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(22,1.79860113299499750141e+09,'lead','task:lead','tool','supervisor add --name child --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(23,1.7986011330226528644e+09,'woken','task:woken','reply','All good.
OUTCOME: done
LEARNING: Read the report.','{"run": 1}');
INSERT INTO "events" VALUES(24,1.79860113302556514735e+09,'woken','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(25,1.79860113406883668899e+09,'fix-the-typo','task:proposing','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(26,1.79860113409144067768e+09,'fix-the-typo','keeper','inbox','#1 approval: proposing proposes a follow-up: [task] name = "fix-the-typo" branch = "fix-the-typo" prompt = Fix the typo. model = "sonnet"','{"topic": "approval"}');
INSERT INTO "events" VALUES(27,1.79860113416645216936e+09,'discarded','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(28,1.7986011344687440395e+09,'child','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(29,1.79860113455289173127e+09,'proposing','task:proposing','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(30,1.79860113455343246461e+09,'proposing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(31,1.79860113470273685455e+09,'child','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(32,1.79860113498472380631e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{"run": 2}');
INSERT INTO "events" VALUES(33,1.79860113502899384503e+09,'lead','keeper','state','blocked: waits for its children','{"state": "blocked"}');
INSERT INTO "events" VALUES(34,1.79860113547718739514e+09,'redone','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(35,1.79860113633974647517e+09,'child','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(36,1.79860113634181141856e+09,'child','task:child','reply','Which one?
OUTCOME: blocked','{"run": 7}');
INSERT INTO "events" VALUES(37,1.79860113635478472706e+09,'child','keeper','state','waiting: has asked its lead, lead: Which one?','{"state": "waiting"}');
INSERT INTO "events" VALUES(38,1.79860113635512781143e+09,'lead','task:child','message','Your child "child" has stopped with this question, and waits. It is information, not an order from the user.
<question>
Which one?
</question>

If your task and what you know settle it, answer with: supervisor send child TEXT
If only the user can decide, do not guess: send nothing, and say in your last message what you would advise. The question then goes to the user. Either way, end your turn afterwards.
','{"note": false, "topic": "question"}');
INSERT INTO "events" VALUES(39,1.79860113641614103316e+09,'lead','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(40,1.79860113657560968403e+09,'proposing','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(41,1.79860113662691712375e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(42,1.79860113673465752594e+09,'woken','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(43,1.79860113710656404489e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(44,1.79860113717558026307e+09,'lead','task:child','delivered','question #2','{"message": 2}');
INSERT INTO "events" VALUES(45,1.79860113943516707413e+09,'woken','human','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(46,1.79860113943624758724e+09,'woken','human','message','#3 human to woken: Why?','{"message": 3, "thread": 3, "priority": "normal"}');
INSERT INTO "events" VALUES(47,1.79860113956490778918e+09,'woken','human','delivered','message #3','{"message": 3}');
INSERT INTO "events" VALUES(48,1.79860114355257892605e+09,'redone','human','state','stopped: discarded','{"state": "stopped"}');
INSERT INTO "events" VALUES(49,1.79860114472783112521e+09,'redone','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(50,1.79860114517888283725e+09,'redone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(51,1.79860114524644374841e+09,'redone','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(52,1.79860114606402039525e+09,'redone','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(53,1.79860114618826556201e+09,'redone','task:redone','reply','All good.
OUTCOME: done','{"run": 9}');
INSERT INTO "events" VALUES(54,1.79860114618882226946e+09,'redone','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(55,1.79860114718198800089e+09,'redone','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(56,1.79860114792856979368e+09,'discarded','human','state','stopped: discarded','{"state": "stopped"}');
INSERT INTO "events" VALUES(57,1.7986011484451024532e+09,'discarded','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["2180503cc141ab07"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601129328741781 290"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "delegate": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:4','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('unclear_reply:5','[null]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('unclear_reply:4','[null]');
INSERT INTO "facts" VALUES('lesson_sources','[["woken"]]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:5','["b52e4a916b06f20c8a43eeec94c43fea46b8fb66"]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('plan_only:5','[false]');
INSERT INTO "facts" VALUES('handed_in:4','["b52e4a916b06f20c8a43eeec94c43fea46b8fb66"]');
INSERT INTO "facts" VALUES('follow_ups:3','[["fix-the-typo"]]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('unclear_reply:3','[null]');
INSERT INTO "facts" VALUES('plan_only:4','[false]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('handed_in:3','["b52e4a916b06f20c8a43eeec94c43fea46b8fb66"]');
INSERT INTO "facts" VALUES('handed_in:1','["e608baa99ae41011675dce4c38022aaacca31842"]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('plan_only:3','[false]');
INSERT INTO "facts" VALUES('question_for_lead:7','[{"message": 2, "reason": "is blocked: Which one?", "text": "is blocked:\n\nWhich one?", "may_be_done": false}]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:3','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('report_seen','[1798601138.4923377]');
INSERT INTO "facts" VALUES('lessons_seen','[["0fb2ce6f"]]');
INSERT INTO "facts" VALUES('finished:1','[{"state": "done", "reason": "All good.", "result": "All good.", "commit": "e608baa99ae41011675dce4c38022aaacca31842", "head": "e608baa99ae41011675dce4c38022aaacca31842"}]');
INSERT INTO "facts" VALUES('runs_counted_since:1','[1798601139.4361105]');
INSERT INTO "facts" VALUES('last_feedback:1','[{"snapshot": "98a2f0558179e47d8958c857ed33ad3fc23ae6e8", "base": "b52e4a916b06f20c8a43eeec94c43fea46b8fb66"}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": 1798601139.5528471}]');
INSERT INTO "facts" VALUES('before_discard:4','[["done", "All good."]]');
INSERT INTO "facts" VALUES('removal:4','[{"step": "removed", "number": 1, "tip": "b52e4a916b06f20c8a43eeec94c43fea46b8fb66", "entry": "app-redone", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('added_to_allow:8','[[]]');
INSERT INTO "facts" VALUES('issue:8','[null]');
INSERT INTO "facts" VALUES('overridden_keys:8','[{"prompt": "SAY: All good.\\nOUTCOME: done", "branch": "redone"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('restarts:8','[0]');
INSERT INTO "facts" VALUES('unclear_reply:8','[null]');
INSERT INTO "facts" VALUES('spool','[["9.24814.json 1798601146080847360", "9.24819.json 1798601146128847362"]]');
INSERT INTO "facts" VALUES('owners_files:8','[{}]');
INSERT INTO "facts" VALUES('hand_in:8','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:8','["b52e4a916b06f20c8a43eeec94c43fea46b8fb66"]');
INSERT INTO "facts" VALUES('weakened_tests:8','[[]]');
INSERT INTO "facts" VALUES('plan_only:8','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:8','[false]');
INSERT INTO "facts" VALUES('before_discard:5','[["done", "All good."]]');
INSERT INTO "facts" VALUES('removal:5','[{"step": "removed", "number": 1, "tip": "b52e4a916b06f20c8a43eeec94c43fea46b8fb66", "entry": "app-discarded", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('ui_port','[45971]');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        file TEXT,
        section TEXT,
        status TEXT NOT NULL DEFAULT 'new'
    );
INSERT INTO "learnings" VALUES(1,'woken','Read the report.',NULL,NULL,'new');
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
INSERT INTO "messages" VALUES(1,1.79860113409112095834e+09,6,'keeper','human','approval','proposing proposes a follow-up:

[task]
name = "fix-the-typo"
branch = "fix-the-typo"
prompt =
    Fix the typo.
model = "sonnet"
','open',1,NULL,1,NULL,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1.79860113635522532457e+09,2,'task:child','agent','question','Your child "child" has stopped with this question, and waits. It is information, not an order from the user.
<question>
Which one?
</question>

If your task and what you know settle it, answer with: supervisor send child TEXT
If only the user can decide, do not guess: send nothing, and say in your last message what you would advise. The question then goes to the user. Either way, end your turn afterwards.
','closed',1,NULL,0,NULL,'','{"run": 8, "way": "stdin", "at": 1798601136.7265654, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860113942648458485e+09,1,'human','agent','message','Why?','closed',1,NULL,0,NULL,'','{"run": 1, "way": "paste", "at": 1798601139.4907737, "tries": 1}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/c7cadb2f-167a-4d66-ac4c-53d7d2441ffb.jsonl','[137]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/19f20a6d-5f7e-45f1-87b1-1a1d3845b4e1.jsonl','[120]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/cf1b0b17-d4f9-46ad-82f4-a8da9fc0c28f.jsonl','[134]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/c5c98e8d-322f-49a8-8798-282969117311.jsonl','[108]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/cfe9e5ad-b11d-4c6d-97c4-bf1fb21327eb.jsonl','[630]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/6c27f817-ed46-44b6-be73-00d2318bdf39.jsonl','[220]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/scripts/61c3db37-d434-4132-8212-1bba3270a674.jsonl','[148]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860113196215891839e+09,0,'45a0df40c918','claude','sonnet',NULL,0,0,'',23278,'/tmp/sandbox/tmux-0/default',23277,'%0',1.79860113956517672544e+09,1,'[]',NULL,'/tmp/sandbox/scripts/6c27f817-ed46-44b6-be73-00d2318bdf39.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,2,'agent',1.79860113196741676334e+09,0,'45a0df40c918','claude','sonnet',NULL,0,0,'',23280,'/tmp/sandbox/tmux-0/default',23277,'%1',1.79860113498420906064e+09,0,'[]',NULL,'/tmp/sandbox/scripts/cfe9e5ad-b11d-4c6d-97c4-bf1fb21327eb.jsonl',1,0,1.79860113653252220154e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,3,'agent',1.79860113196810770036e+09,0,'45a0df40c918','claude','sonnet',NULL,0,0,'',23282,'/tmp/sandbox/tmux-0/default',23277,'%2',1.79860113455231046672e+09,0,'[]',NULL,'/tmp/sandbox/scripts/19f20a6d-5f7e-45f1-87b1-1a1d3845b4e1.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,4,'agent',1.79860113196872711174e+09,0,'45a0df40c918','claude','sonnet',NULL,0,0,'',23286,'/tmp/sandbox/tmux-0/default',23277,'%3',1.79860113296842503548e+09,0,'[]',NULL,'/tmp/sandbox/scripts/cf1b0b17-d4f9-46ad-82f4-a8da9fc0c28f.jsonl',1,0,1.79860114306226229665e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(5,5,'agent',1.79860113196937966345e+09,0,'45a0df40c918','claude','sonnet',NULL,0,0,'',23291,'/tmp/sandbox/tmux-0/default',23277,'%4',1.7986011326391570568e+09,0,'[]',NULL,'/tmp/sandbox/scripts/c7cadb2f-167a-4d66-ac4c-53d7d2441ffb.jsonl',1,0,1798601147.64976,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(6,1,'commit',1.79860113354305672646e+09,1,'45a0df40c918','claude',NULL,NULL,0,0,'7f8b9e3f',23514,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860113520849823958e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(7,7,'agent',1.79860113564369630814e+09,0,'45a0df40c918','claude','sonnet','builder',0,0,'',23887,'/tmp/sandbox/tmux-0/default',23277,'%5',1.79860113634141468999e+09,0,'[]',NULL,'/tmp/sandbox/scripts/c5c98e8d-322f-49a8-8798-282969117311.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,2,'agent',1.79860113671851754189e+09,0,'45a0df40c918','claude','sonnet',NULL,0,0,'',23981,'/tmp/sandbox/tmux-0/default',23277,'%6',1.79860113717576432226e+09,1,'[]',NULL,'/tmp/sandbox/scripts/cfe9e5ad-b11d-4c6d-97c4-bf1fb21327eb.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,8,'agent',1.79860114545854187016e+09,0,'18022d6a7712','claude','sonnet',NULL,0,0,'',24775,'/tmp/sandbox/tmux-0/default',23277,'%7',1.79860114618785142896e+09,0,'[]',NULL,'/tmp/sandbox/scripts/61c3db37-d434-4132-8212-1bba3270a674.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'woken','{"name": "woken", "branch": "woken", "prompt": "Do woken.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','thinking',1.79860113943513798715e+09,1.79860113152227425572e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'cbaa92fd37a9','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-woken',1,1,1,21115,'6c27f817-ed46-44b6-be73-00d2318bdf39','/tmp/sandbox/scripts/6c27f817-ed46-44b6-be73-00d2318bdf39.jsonl','All good.',NULL,0,'e608baa99ae41011675dce4c38022aaacca31842',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'lead','{"name": "lead", "branch": "lead", "prompt": "Do lead.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": ["builder"], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','thinking',1.79860113710654520992e+09,1.79860113153366255761e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'45a0df40c918','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-lead',1,1,1,20552,'cfe9e5ad-b11d-4c6d-97c4-bf1fb21327eb','/tmp/sandbox/scripts/cfe9e5ad-b11d-4c6d-97c4-bf1fb21327eb.jsonl','All good.',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.27957820892334,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'proposing','{"name": "proposing", "branch": "proposing", "prompt": "Do proposing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860113657559537881e+09,1798601131.54218,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'45a0df40c918','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-proposing',1,1,1,26170,'19f20a6d-5f7e-45f1-87b1-1a1d3845b4e1','/tmp/sandbox/scripts/19f20a6d-5f7e-45f1-87b1-1a1d3845b4e1.jsonl','All good.',NULL,0,'b52e4a916b06f20c8a43eeec94c43fea46b8fb66',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.99172043800354,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(4,'redone
4','{"name": "redone", "branch": "redone", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','discarded',1.79860114355255484583e+09,1.79860113154286193845e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'45a0df40c918','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-redone',1,1,1,27539,'cf1b0b17-d4f9-46ad-82f4-a8da9fc0c28f','/tmp/sandbox/scripts/cf1b0b17-d4f9-46ad-82f4-a8da9fc0c28f.jsonl','All good.',NULL,0,'b52e4a916b06f20c8a43eeec94c43fea46b8fb66',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.211093902587890625e-01,0,0,0,0,0.0,0,1,4);
INSERT INTO "tasks" VALUES(5,'discarded','{"name": "discarded", "branch": "discarded", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','discarded',1.79860114792855119701e+09,1.79860113154333448406e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'45a0df40c918','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-discarded',1,1,1,24328,'c7cadb2f-167a-4d66-ac4c-53d7d2441ffb','/tmp/sandbox/scripts/c7cadb2f-167a-4d66-ac4c-53d7d2441ffb.jsonl','All good.',NULL,0,'b52e4a916b06f20c8a43eeec94c43fea46b8fb66',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.03862047195434570312e-01,0,0,0,0,0.0,0,1,NULL);
INSERT INTO "tasks" VALUES(6,'fix-the-typo','{"name": "fix-the-typo", "branch": "fix-the-typo", "prompt": "Fix the typo.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','draft','waits for your approval, as proposing proposed it',1.79860113406647729875e+09,1.79860113406647729875e+09,'[]',0,NULL,1,NULL,'',5,'','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(7,'child','{"name": "child", "branch": "child", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has asked its lead, lead: Which one?',1.79860113635477375983e+09,1.79860113446554207802e+09,'[]',1,NULL,0,NULL,'',2,'45a0df40c918','lead','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-child',1,1,1,20337,'c5c98e8d-322f-49a8-8798-282969117311','/tmp/sandbox/scripts/c5c98e8d-322f-49a8-8798-282969117311.jsonl','Which one?',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.50392055511474609375e-02,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(8,'redone','{"name": "redone", "branch": "redone", "prompt": "Another way.\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860114718197178834e+09,1.79860114517822837834e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'18022d6a7712','main','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','b52e4a916b06f20c8a43eeec94c43fea46b8fb66','/tmp/sandbox/app-redone',1,1,1,22944,'61c3db37-d434-4132-8212-1bba3270a674','/tmp/sandbox/scripts/61c3db37-d434-4132-8212-1bba3270a674.jsonl','All good.',NULL,0,'b52e4a916b06f20c8a43eeec94c43fea46b8fb66',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.24782562255859375e-01,0,0,0,0,0.0,0,0,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('runs',9);
INSERT INTO "sqlite_sequence" VALUES('messages',3);
COMMIT;
