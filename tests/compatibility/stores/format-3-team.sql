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
INSERT INTO "events" VALUES(1,1.7986015623446805477e+09,'lead','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860156234546279905e+09,'best','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860156239444947236e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860156253691959383e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(5,1.79860156253777456279e+09,'best','keeper','state','blocked: waits for its attempts','{"state": "blocked"}');
INSERT INTO "events" VALUES(6,1.79860156263302659986e+09,'best-try1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79860156263354539871e+09,'best-try2','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79860156279226827621e+09,'rule','keeper','state','draft: does nothing until `supervisor approve rule`','{"state": "draft"}');
INSERT INTO "events" VALUES(9,1.79860156279897785182e+09,'rule','keeper','inbox','#1 approval: A standing rule would start an agent on task-done, at most 2 an hour: SAY: All good.\nOUTCOME: done','{"topic": "approval"}');
INSERT INTO "events" VALUES(10,1.79860156290464687344e+09,'best-try1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.7986015629303607941e+09,'best-try2','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79860156441922831535e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(13,1.79860156474165892599e+09,'lead','task:lead','tool','supervisor add --name child --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(14,1.79860156477126765248e+09,'best-try1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(15,1.79860156477190756803e+09,'best-try2','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(16,1.79860156497612166406e+09,'best-try1','task:best-try1','tool','echo x > best','{"tool": "Bash"}');
INSERT INTO "events" VALUES(17,1.7986015649986388683e+09,'best-try2','task:best-try2','tool','echo x > best','{"tool": "Bash"}');
INSERT INTO "events" VALUES(18,1.79860156500111031526e+09,'best-try1','task:best-try1','reply','All good.
OUTCOME: done','{"run": 2}');
INSERT INTO "events" VALUES(19,1.79860156503040266029e+09,'best-try1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(20,1.79860156513524508479e+09,'best-try2','task:best-try2','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(21,1.79860156513579893112e+09,'best-try2','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(22,1.79860156693727827074e+09,'child','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(23,1.79860156715601611143e+09,'child','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(24,1.79860156762978434558e+09,'lead','task:lead','tool','supervisor add --name idle --role builder Work.','{"tool": "Bash"}');
INSERT INTO "events" VALUES(25,1.79860156921876430512e+09,'child','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(26,1.79860156949552798272e+09,'idle','task:lead','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(27,1.79860156956544685368e+09,'child','task:child','tool','echo x > child','{"tool": "Bash"}');
INSERT INTO "events" VALUES(28,1.79860156967633795736e+09,'child','task:child','reply','All good.
OUTCOME: done','{"run": 6}');
INSERT INTO "events" VALUES(29,1.79860156967702221873e+09,'child','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(30,1.79860156981098365776e+09,'idle','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(31,1.79860157079480075838e+09,'lead','task:lead','tool','supervisor stop idle --reason ''Not needed.''','{"tool": "Bash"}');
INSERT INTO "events" VALUES(32,1.79860157160798716548e+09,'best-try1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(33,1.79860157217079591755e+09,'best-try2','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(34,1.79860157220946168896e+09,'idle','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(35,1.79860157227492809296e+09,'best','keeper','state','checking: compares its attempts','{"state": "checking"}');
INSERT INTO "events" VALUES(36,1.79860157234787797924e+09,'lead','task:lead','action','stop idle: Not needed.','{}');
INSERT INTO "events" VALUES(37,1.79860157240123462677e+09,'idle','task:lead','state','stopped: stopped by task:lead: Not needed.','{"state": "stopped"}');
INSERT INTO "events" VALUES(38,1.79860157581485414503e+09,'best','keeper','winner','best-try2: WINNER: best-try2','{}');
INSERT INTO "events" VALUES(39,1.7986015758152394295e+09,'best','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(40,1.79860157599932408327e+09,'best','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(41,1.7986015769557538032e+09,'best','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(42,1.79860157716056585312e+09,'child','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(43,1.79860157975518703465e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{"run": 1}');
INSERT INTO "events" VALUES(44,1.79860157976189613342e+09,'lead','keeper','state','blocked: waits for its children','{"state": "blocked"}');
INSERT INTO "events" VALUES(45,1.79860158286693906787e+09,'best-try1','keeper','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(46,1.79860158498713588711e+09,'child','keeper','state','merged: merged into lead as bd0fdbd6c','{"state": "merged"}');
INSERT INTO "events" VALUES(47,1.79860158518774819374e+09,'lead','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(48,1.79860158550854921334e+09,'lead','keeper','message','These children of your task have ended. The work of those that are `merged` is on your branch now; that of the others is not. Check the whole, deal with what is missing, and give your outcome. Their agents wrote the text below.

<child name="child" state="merged">
merged into lead as bd0fdbd6c

All good.
</child>

<child name="idle" state="stopped">
stopped by task:lead: Not needed.


</child>
','{"note": false, "topic": "report"}');
INSERT INTO "events" VALUES(49,1.7986015861080849171e+09,'lead','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(50,1.79860158628738021849e+09,'lead','keeper','delivered','report #2','{"message": 2}');
INSERT INTO "events" VALUES(51,1.79860158631938505174e+09,'lead','task:lead','reply','All good.
OUTCOME: done','{"run": 10}');
INSERT INTO "events" VALUES(52,1.79860158632019042973e+09,'lead','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(53,1.79860158725362825394e+09,'best-try2','keeper','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(54,1.79860158809959173203e+09,'lead','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(55,1.79860158849841022489e+09,'best','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(56,1.79860159331420421603e+09,'rule','human','answer','approved #1: A standing rule would start an agent on task-done, at most 2 an hour: SAY: All good.\nOUTCOME: done','{}');
INSERT INTO "events" VALUES(57,1.79860159338061261174e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(58,1.7986015934452571869e+09,'rule','keeper','state','blocked: fires on task-done','{"state": "blocked"}');
INSERT INTO "events" VALUES(59,1.79860159844281077383e+09,'late','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(60,1.7986015984899115563e+09,'late','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(61,1.7986015992771463394e+09,'late','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(62,1.79860159942750644679e+09,'late','task:late','reply','All good.
OUTCOME: done','{"run": 11}');
INSERT INTO "events" VALUES(63,1.79860159942802524564e+09,'late','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(64,1.79860160040244698525e+09,'late','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(65,1.79860160046653890612e+09,'rule','keeper','fired','rule-1: late: done: All good.','{}');
INSERT INTO "events" VALUES(66,1.7986016004672949314e+09,'rule-1','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(67,1.79860160046784925457e+09,'rule-1','keeper','message','This task is one firing of the standing rule "rule". What set it off:
late: done: All good.

Your last message goes to the user''s inbox. If there is nothing that they need to know, write only "Nothing to report." before your outcome. Nobody is there to give a permission, so a request that needs one is refused.
','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(68,1.79860160101131582267e+09,'rule-1','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(69,1.79860160201133894922e+09,'rule-1','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(70,1.79860160212920379635e+09,'rule-1','keeper','delivered','note #3','{"message": 3}');
INSERT INTO "events" VALUES(71,1.79860160215126562116e+09,'rule-1','task:rule-1','reply','All good.
OUTCOME: done','{"run": 12}');
INSERT INTO "events" VALUES(72,1.79860160215204095842e+09,'rule-1','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(73,1.79860160345454072952e+09,'rule-1','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(74,1.798601603455561161e+09,'rule','keeper','inbox','#4 finding: All good.','{"topic": "finding"}');
INSERT INTO "events" VALUES(75,1.79860160580881762505e+09,'rule-1','keeper','cleaned','cleaned','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(76,1.79860160978804659841e+09,'claimed','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(77,1.79860161351286435126e+09,'claimed','human','state','starting: claimed by ada','{"state": "starting"}');
INSERT INTO "events" VALUES(78,1.79860161400126981738e+09,'claimed','keeper','state','working: claimed by ada','{"state": "working"}');
INSERT INTO "events" VALUES(79,1.79860162042859601976e+09,'stalled','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(80,1.79860162049199938773e+09,'stalled','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(81,1.79860162124009633063e+09,'stalled','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(82,1.79860162247949409482e+09,'stalled','keeper','message','You have made no visible progress for 1s. Go on with the task. If something stands in your way, say what it is and end with `OUTCOME: blocked`.
','{"note": false, "topic": "nudge"}');
INSERT INTO "events" VALUES(83,1.79860162411352610591e+09,'stalled','keeper','state','waiting: stalled: no progress for 1s, even after a nudge','{"state": "waiting"}');
INSERT INTO "events" VALUES(84,1.79860162412501406667e+09,'stalled','keeper','inbox','#6 attention: stalled: no progress for 1s, even after a nudge','{"topic": "attention"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["460d870eb9279d9e"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601550899817953 305"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "delegate": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "review_model": "tasks.conf", "attempts": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "on": "tasks.conf", "max_per_hour": "tasks.conf", "watch": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('unclear_reply:4','[null]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('unclear_reply:5','[null]');
INSERT INTO "facts" VALUES('owners_files:4','[{}]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('hand_in:4','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:4','["c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0"]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:4','[[]]');
INSERT INTO "facts" VALUES('handed_in:5','["c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0"]');
INSERT INTO "facts" VALUES('restarts:6','[0]');
INSERT INTO "facts" VALUES('unclear_reply:6','[null]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('owners_files:6','[{}]');
INSERT INTO "facts" VALUES('plan_only:4','[false]');
INSERT INTO "facts" VALUES('plan_only:5','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:4','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('hand_in:6','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:6','["aba6b4774a831ca4fed32e2535c7fdc56bdfcefe"]');
INSERT INTO "facts" VALUES('weakened_tests:6','[[]]');
INSERT INTO "facts" VALUES('plan_only:6','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:6','[false]');
INSERT INTO "facts" VALUES('removal:4','[{"step": "removed", "number": 1, "tip": "c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0", "entry": "app-best-try1", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('landing:6:aba6b4774a831ca4fed32e2535c7fdc56bdfcefe','[["bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47"]]');
INSERT INTO "facts" VALUES('made_on:bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47:6','["cab55d28f2e504d5ac558a9ea104b618aa82c857"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app-lead','[null]');
INSERT INTO "facts" VALUES('merge_request:6','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:6','[false]');
INSERT INTO "facts" VALUES('landed_on:6','["lead"]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47"]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('removal:5','[{"step": "removed", "number": 1, "tip": "c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0", "entry": "app-best-try2", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:2','["c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0"]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('restarts:8','[0]');
INSERT INTO "facts" VALUES('unclear_reply:8','[null]');
INSERT INTO "facts" VALUES('owners_files:8','[{}]');
INSERT INTO "facts" VALUES('hand_in:8','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:8','["cab55d28f2e504d5ac558a9ea104b618aa82c857"]');
INSERT INTO "facts" VALUES('weakened_tests:8','[[]]');
INSERT INTO "facts" VALUES('plan_only:8','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:8','[false]');
INSERT INTO "facts" VALUES('restarts:9','[0]');
INSERT INTO "facts" VALUES('unclear_reply:9','[null]');
INSERT INTO "facts" VALUES('owners_files:9','[{}]');
INSERT INTO "facts" VALUES('hand_in:9','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:9','["cab55d28f2e504d5ac558a9ea104b618aa82c857"]');
INSERT INTO "facts" VALUES('weakened_tests:9','[[]]');
INSERT INTO "facts" VALUES('plan_only:9','[false]');
INSERT INTO "facts" VALUES('is_reported:9','[true]');
INSERT INTO "facts" VALUES('sync_conflicts:9','[false]');
INSERT INTO "facts" VALUES('removal:9','[{"step": "removed", "number": 1, "tip": "cab55d28f2e504d5ac558a9ea104b618aa82c857", "entry": "app-rule-1", "too_large": {}, "forced": false}]');
INSERT INTO "facts" VALUES('sources:10','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('tips_seen','[{"6 bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47": "bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47"}]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 1.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:11','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('spool','[["13.27323.json 1798601621256861732"]]');
INSERT INTO "facts" VALUES('rule:3','[{"last": 1798601600.4440515, "cursor": 84, "pending": [], "fired": [1798601600.4440515], "count": 1, "asked": ""}]');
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
INSERT INTO "messages" VALUES(1,1.79860156279305744174e+09,3,'keeper','human','approval','A standing rule would start an agent on task-done, at most 2 an hour:

SAY: All good.\nOUTCOME: done','closed',1,NULL,1,1,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1.79860158550867700578e+09,1,'keeper','agent','report','These children of your task have ended. The work of those that are `merged` is on your branch now; that of the others is not. Check the whole, deal with what is missing, and give your outcome. Their agents wrote the text below.

<child name="child" state="merged">
merged into lead as bd0fdbd6c

All good.
</child>

<child name="idle" state="stopped">
stopped by task:lead: Not needed.


</child>
','closed',1,NULL,0,NULL,'','{"run": 10, "way": "stdin", "at": 1798601585.5447228, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.7986016004679350853e+09,9,'keeper','agent','note','This task is one firing of the standing rule "rule". What set it off:
late: done: All good.

Your last message goes to the user''s inbox. If there is nothing that they need to know, write only "Nothing to report." before your outcome. Nobody is there to give a permission, so a request that needs one is refused.
','closed',1,NULL,0,NULL,'All good.
OUTCOME: done','{"run": 12, "way": "stdin", "at": 1798601601.379337, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860160345544910429e+09,3,'keeper','human','finding','All good.','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(5,1.79860162247960543632e+09,11,'keeper','agent','nudge','You have made no visible progress for 1s. Go on with the task. If something stands in your way, say what it is and end with `OUTCOME: blocked`.
','open',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(6,1.79860162412486839292e+09,11,'keeper','human','attention','stalled: no progress for 1s, even after a nudge','open',1,NULL,1,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/scripts/bc3bdbe4-ab97-451c-88a8-edf52b75dd76.jsonl','[157]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/a147ea2b-9e5f-4021-85c3-4be174b5cc60.jsonl','[157]');
INSERT INTO "meters" VALUES(6,'/tmp/sandbox/scripts/f1ddb68d-9802-427d-9ca8-1788af889591.jsonl','[108]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/app/.git/supervisor/runs/9/output','[155]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/scripts/d180e0c9-2bc6-4b72-a7c0-fc2e7a71eb77.jsonl','[107]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/036cce29-ca67-4283-902f-86b335949ac9.jsonl','[630]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/scripts/d5409356-f2cd-41a8-89f8-2681e143c748.jsonl','[110]');
INSERT INTO "meters" VALUES(9,'/tmp/sandbox/scripts/a46aedc4-7e6f-4957-91b0-97fc0eb8e6f9.jsonl','[458]');
INSERT INTO "meters" VALUES(11,'/tmp/sandbox/scripts/6033f24c-7e22-4064-a911-e0dac5d9a94a.jsonl','[110]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79860156324213957788e+09,0,'15351d002be3','claude','sonnet',NULL,0,0,'',18162,'/tmp/sandbox/tmux-0/default',18156,'%0',1.79860157975476026535e+09,0,'[]',NULL,'/tmp/sandbox/scripts/036cce29-ca67-4283-902f-86b335949ac9.jsonl',1,0,1.79860158419340896611e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(2,4,'agent',1.79860156371003508573e+09,0,'15351d002be3','claude','sonnet',NULL,0,0,'',18192,'/tmp/sandbox/tmux-0/default',18156,'%1',1.79860156500058937069e+09,0,'[]',NULL,'/tmp/sandbox/scripts/bc3bdbe4-ab97-451c-88a8-edf52b75dd76.jsonl',1,0,1.79860158105076336858e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,5,'agent',1.79860156371081829069e+09,0,'15351d002be3','claude','sonnet',NULL,0,0,'',18197,'/tmp/sandbox/tmux-0/default',18156,'%2',1.79860156513461017608e+09,0,'[]',NULL,'/tmp/sandbox/scripts/a147ea2b-9e5f-4021-85c3-4be174b5cc60.jsonl',1,0,1.79860158615129590029e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,4,'commit',1.79860156574494051929e+09,1,'15351d002be3','claude',NULL,NULL,0,0,'48346898',18563,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860156824283647534e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(5,5,'commit',1.79860156599686956411e+09,1,'15351d002be3','claude',NULL,NULL,0,0,'76651338',18600,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860156869523906712e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(6,6,'agent',1.79860156820945811268e+09,0,'15351d002be3','claude','sonnet','builder',0,0,'',18913,'/tmp/sandbox/tmux-0/default',18156,'%3',1.798601569621478796e+09,0,'[]',NULL,'/tmp/sandbox/scripts/f1ddb68d-9802-427d-9ca8-1788af889591.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(7,7,'agent',1.79860157096187758449e+09,0,'15351d002be3','claude','sonnet','builder',0,0,'',19363,'/tmp/sandbox/tmux-0/default',18156,'%4',1.79860157220901894573e+09,0,'[]',NULL,'/tmp/sandbox/scripts/d180e0c9-2bc6-4b72-a7c0-fc2e7a71eb77.jsonl',1,0,1.79860157738128066066e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(8,6,'commit',1.79860157171609330172e+09,1,'15351d002be3','claude',NULL,NULL,0,0,'fc99acca',19389,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860157389238381388e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(9,2,'review',1.79860157255463981628e+09,1,'15351d002be3','claude','judge',NULL,0,0,'compare 1798601572.2749164',19539,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860157556375098225e+09,0,1,'comparison: WINNER: best-try2',NULL);
INSERT INTO "runs" VALUES(10,1,'agent',1.79860158550768542288e+09,0,'15351d002be3','claude','sonnet',NULL,0,0,'',21929,'/tmp/sandbox/tmux-0/default',18156,'%5',1.79860158631897544857e+09,0,'[]',NULL,'/tmp/sandbox/scripts/036cce29-ca67-4283-902f-86b335949ac9.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(11,8,'agent',1.79860159875590276722e+09,0,'b2728a01bb3c','claude','sonnet',NULL,0,0,'',23870,'/tmp/sandbox/tmux-0/default',18156,'%6',1.79860159942706871035e+09,0,'[]',NULL,'/tmp/sandbox/scripts/d5409356-f2cd-41a8-89f8-2681e143c748.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(12,9,'agent',1.7986016013790073394e+09,0,'e04861f35097','claude','sonnet',NULL,0,0,'',24421,'/tmp/sandbox/tmux-0/default',18156,'%7',1.79860160215076303477e+09,0,'[]',NULL,'/tmp/sandbox/scripts/a46aedc4-7e6f-4957-91b0-97fc0eb8e6f9.jsonl',1,0,1.79860160535298681258e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(13,11,'agent',1.79860162075811958314e+09,0,'9b721f7742c9','claude','sonnet',NULL,0,0,'',27264,'/tmp/sandbox/tmux-0/default',18156,'%8',1.79860162247878503801e+09,1,'[]',NULL,'/tmp/sandbox/scripts/6033f24c-7e22-4064-a911-e0dac5d9a94a.jsonl',0,0,NULL,NULL,0,'',NULL);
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
INSERT INTO "tasks" VALUES(1,'lead','{"name": "lead", "branch": "lead", "prompt": "Do lead.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": ["builder"], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.7986015880995810032e+09,1.79860156234247946737e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'15351d002be3','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-lead',1,1,1,26332,'036cce29-ca67-4283-902f-86b335949ac9','/tmp/sandbox/scripts/036cce29-ca67-4283-902f-86b335949ac9.jsonl','All good.',NULL,0,'bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.55547759532928466796e+01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'best','{"name": "best", "branch": "best", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 2, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860158849839973449e+09,1.79860156234524726868e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'15351d002be3','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-best',1,1,1,20230,'a147ea2b-9e5f-4021-85c3-4be174b5cc60','/tmp/sandbox/scripts/a147ea2b-9e5f-4021-85c3-4be174b5cc60.jsonl','All good.',NULL,0,'c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,5,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'rule','{"name": "rule", "branch": "rule", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": "task-done", "max_per_hour": 2, "watch": ["late"], "max_interruptions": null, "screen": null}','blocked','fires on task-done',1.79860159344524264332e+09,1.79860156234579682352e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'e04861f35097','main','cab55d28f2e504d5ac558a9ea104b618aa82c857',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,'rule-958e998d',0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(4,'best-try1','{"name": "best-try1", "branch": "best-try1", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.7986015716079728603e+09,1.79860156263242387773e+09,'[]',0,1.7986015716079728603e+09,0,NULL,'',2,'15351d002be3','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-best-try1',1,1,1,24966,'bc3bdbe4-ab97-451c-88a8-edf52b75dd76','/tmp/sandbox/scripts/bc3bdbe4-ab97-451c-88a8-edf52b75dd76.jsonl','All good.',NULL,0,'c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0',NULL,0,NULL,0,NULL,NULL,NULL,'[]',2,NULL,NULL,2.5913143157958984375e-01,0,0,0,0,0.0,0,1,NULL);
INSERT INTO "tasks" VALUES(5,'best-try2','{"name": "best-try2", "branch": "best-try2", "prompt": "RUN: echo x > best\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": "judge", "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860157217078375814e+09,1.79860156263335680968e+09,'[]',0,1.79860157217078375814e+09,0,NULL,'',3,'15351d002be3','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-best-try2',1,1,1,24811,'a147ea2b-9e5f-4021-85c3-4be174b5cc60','/tmp/sandbox/scripts/a147ea2b-9e5f-4021-85c3-4be174b5cc60.jsonl','All good.',NULL,0,'c32be7df956acd1a2c2f0bc7ccb67d54fb582ba0',NULL,0,NULL,0,NULL,NULL,NULL,'[]',2,NULL,NULL,3.63888502120971679687e-01,0,0,0,0,0.0,0,1,NULL);
INSERT INTO "tasks" VALUES(6,'child','{"name": "child", "branch": "child", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into lead as bd0fdbd6c',1.79860158498712491984e+09,1.79860156693466520308e+09,'[]',1,1.79860158498712491984e+09,0,NULL,'',1,'15351d002be3','lead','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-child',1,1,1,22004,'f1ddb68d-9802-427d-9ca8-1788af889591','/tmp/sandbox/scripts/f1ddb68d-9802-427d-9ca8-1788af889591.jsonl','All good.',NULL,0,'aba6b4774a831ca4fed32e2535c7fdc56bdfcefe',NULL,0,NULL,0,'aba6b4774a831ca4fed32e2535c7fdc56bdfcefe','bd0fdbd6cfe7a1bb4e35c2157a0a32da98d85f47',NULL,'[]',NULL,NULL,NULL,0.458263635635376,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(7,'idle','{"name": "idle", "branch": "idle", "prompt": "Work.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "lead", "priority": 3, "context": null, "role": "builder", "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','stopped','stopped by task:lead: Not needed.',1.79860157240118861193e+09,1.79860156948804426196e+09,'[]',1,1.79860157240118861193e+09,0,NULL,'',2,'15351d002be3','lead','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-idle',1,1,1,24061,'d180e0c9-2bc6-4b72-a7c0-fc2e7a71eb77','/tmp/sandbox/scripts/d180e0c9-2bc6-4b72-a7c0-fc2e7a71eb77.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.91740274429321289062e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(8,'late','{"name": "late", "branch": "late", "prompt": "Do late.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860160040243697169e+09,1.79860159836685824397e+09,'[]',0,NULL,0,NULL,'',4,'b2728a01bb3c','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-late',1,1,1,25513,'d5409356-f2cd-41a8-89f8-2681e143c748','/tmp/sandbox/scripts/d5409356-f2cd-41a8-89f8-2681e143c748.jsonl','All good.',NULL,0,'cab55d28f2e504d5ac558a9ea104b618aa82c857',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.50880575180053710937e-01,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(9,'rule-1','{"name": "rule-1", "branch": "rule-1", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": "rule", "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": ["late"], "max_interruptions": null, "screen": null}','done','All good.',1.79860160345452880863e+09,1.79860160046688675877e+09,'[]',1,1.79860160345452880863e+09,0,NULL,'',2,'e04861f35097','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-rule-1',1,1,1,24042,'a46aedc4-7e6f-4957-91b0-97fc0eb8e6f9','/tmp/sandbox/scripts/a46aedc4-7e6f-4957-91b0-97fc0eb8e6f9.jsonl','All good.',NULL,0,'cab55d28f2e504d5ac558a9ea104b618aa82c857',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.140702486038208,0,0,0,0,0.0,0,1,NULL);
INSERT INTO "tasks" VALUES(10,'claimed','{"name": "claimed", "branch": "claimed", "prompt": "By hand.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','working','claimed by ada',1798601614.00126,1.79860160978615355497e+09,'[]',0,NULL,0,'ada','',5,'714eadd30892','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-claimed',1,1,1,23711,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(11,'stalled','{"name": "stalled", "branch": "stalled", "prompt": "HANG:", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','stalled: no progress for 1s, even after a nudge',1.79860162411294651025e+09,1.79860162042658782008e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/stall.conf',6,'9b721f7742c9','main','cab55d28f2e504d5ac558a9ea104b618aa82c857','cab55d28f2e504d5ac558a9ea104b618aa82c857','/tmp/sandbox/app-stalled',1,1,1,26553,'6033f24c-7e22-4064-a911-e0dac5d9a94a','/tmp/sandbox/scripts/6033f24c-7e22-4064-a911-e0dac5d9a94a.jsonl',NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.87286305427551269531e+00,0,0,1,0,0.0,0,0,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',11);
INSERT INTO "sqlite_sequence" VALUES('messages',6);
INSERT INTO "sqlite_sequence" VALUES('runs',13);
COMMIT;
