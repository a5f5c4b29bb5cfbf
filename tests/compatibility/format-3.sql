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
INSERT INTO "events" VALUES(1,1798594439.77511,'finished','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79859443977670550342e+09,'merged','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79859443977772283556e+09,'cleaned','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79859443977865672116e+09,'plan','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79859443977972269061e+09,'milestone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.7985944397807290554e+09,'blocked','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79859443978172850605e+09,'failed','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79859443978279042244e+09,'asking','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(9,1.79859443978367471691e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(10,1.7985944398030133247e+09,'finished','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79859443980416321756e+09,'merged','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79859443980455946917e+09,'cleaned','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.7985944398055720329e+09,'milestone','keeper','state','blocked: waits for blocked','{"state": "blocked"}');
INSERT INTO "events" VALUES(14,1.79859443980592226979e+09,'blocked','keeper','state','blocked: waits for plan','{"state": "blocked"}');
INSERT INTO "events" VALUES(15,1.7985944398158750534e+09,'rule','keeper','state','draft: does nothing until `supervisor approve rule`','{"state": "draft"}');
INSERT INTO "events" VALUES(16,1.79859443981753325467e+09,'rule','keeper','inbox','#1 approval: A standing rule would start an agent every 1h, at most 1 an hour: Do rule.','{"topic": "approval"}');
INSERT INTO "events" VALUES(17,1.79859444072533822059e+09,'merged','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(18,1.79859444103193855286e+09,'merged','task:merged','tool','Write /tmp/sandbox/app-merged/m','{"tool": "Write"}');
INSERT INTO "events" VALUES(19,1.79859444177279829977e+09,'cleaned','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(20,1.7985944419971978664e+09,'finished','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(21,1.79859444231312227253e+09,'merged','task:merged','reply','All good.
OUTCOME: done','{"run": 2}');
INSERT INTO "events" VALUES(22,1.79859444231962609288e+09,'merged','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(23,1.79859444242921876909e+09,'finished','task:finished','tool','touch a b && rm b','{"tool": "Bash"}');
INSERT INTO "events" VALUES(24,1.79859444248929309841e+09,'cleaned','task:cleaned','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(25,1.79859444249354290959e+09,'cleaned','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(26,1.79859444293930029875e+09,'cleaned','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(27,1.79859444295284962652e+09,'plan','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(28,1798594443.26658,'merged','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(29,1.79859444329163956641e+09,'failed','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(30,1.79859444380530047414e+09,'plan','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(31,1.79859444402808594707e+09,'finished','gatekeeper','permission','allow: touch a b && rm b (the gatekeeper allowed it)','{"decision": "allow", "tool": "Bash", "reason": "the gatekeeper allowed it"}');
INSERT INTO "events" VALUES(32,1.79859444427003169059e+09,'failed','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(33,1.79859444433266329761e+09,'merged','keeper','state','merged: merged into main as b2dca1ed1','{"state": "merged"}');
INSERT INTO "events" VALUES(34,1.79859444507324194905e+09,'finished','task:finished','reply','All good.
OUTCOME: done
LEARNING: Café needs its accent.','{"run": 1}');
INSERT INTO "events" VALUES(35,1.79859444507512450219e+09,'finished','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(36,1.7985944451451556683e+09,'plan','task:plan','reply','First think.
OUTCOME: done','{"run": 5}');
INSERT INTO "events" VALUES(37,1.79859444514971303936e+09,'plan','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(38,1.79859444516383886339e+09,'plan','keeper','state','waiting: has a plan for you: First think.','{"state": "waiting"}');
INSERT INTO "events" VALUES(39,1.79859444516648983962e+09,'plan','keeper','inbox','#2 plan: First think.','{"topic": "plan"}');
INSERT INTO "events" VALUES(40,1.79859444517697215082e+09,'asking','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(41,1.79859444530247735978e+09,'failed','task:failed','reply','All good.
OUTCOME: done','{"run": 6}');
INSERT INTO "events" VALUES(42,1.79859444530399227146e+09,'failed','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(43,1.7985944458981420994e+09,'asking','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(44,1.79859444628479337694e+09,'failed','keeper','rejected','round 1 of 1: failed its check','{}');
INSERT INTO "events" VALUES(45,1.79859444628552627562e+09,'failed','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(46,1.79859444628600764273e+09,'failed','keeper','state','failed: failed its check, after 1 round','{"state": "failed"}');
INSERT INTO "events" VALUES(47,1.79859444629156374926e+09,'failed','keeper','inbox','#4 failure: failed its check, after 1 round `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(48,1.79859444657954263687e+09,'asking','task:asking','reply','Which one?
OUTCOME: blocked','{"run": 8}');
INSERT INTO "events" VALUES(49,1.79859444658079195024e+09,'asking','keeper','state','waiting: is blocked: Which one?','{"state": "waiting"}');
INSERT INTO "events" VALUES(50,1.79859444658189511294e+09,'asking','keeper','inbox','#5 question: is blocked: Which one?','{"topic": "question"}');
INSERT INTO "events" VALUES(51,1.79859444740420651434e+09,'finished','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(52,1798594448.21088,'later','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(53,1.79859444872870302203e+09,'blocked','human','message','#6 human to blocked: Not yet delivered.','{"message": 6, "thread": 6, "priority": "low"}');
INSERT INTO "events" VALUES(54,1.79859444987403130529e+09,'cleaned','human','cleaned','cleaned','{"snapshot": 1, "too_large": {}}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["bab86cc479cd4479"]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798594438839063150 841"}]');
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 3, "stagger": 0.0, "gatekeeper": "mock-allow", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "check": "tasks.conf", "review": "tasks.conf", "review_model": "tasks.conf", "budget": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "merge": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:4','[{"model": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf", "context": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:6','[{"model": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:7','[{"model": "tasks.conf", "check": "tasks.conf", "rounds": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:8','[{"model": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('sources:9','[{"model": "tasks.conf", "every": "tasks.conf", "max_per_hour": "tasks.conf", "headless": "--headless"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('rule:9','[{"last": 0.0, "cursor": 0, "pending": [], "fired": [], "count": 0, "asked": "rule-5c7c1e9a"}]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('unclear_reply:2','[null]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('unclear_reply:3','[null]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:3','["676bba1a4e6c8a197f28a87fedc5b1f0548bb95c"]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:2','["899da0e21cab7721c1ab96af4a61ef4d19832337"]');
INSERT INTO "facts" VALUES('sync_conflicts:3','[false]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('landing:2:899da0e21cab7721c1ab96af4a61ef4d19832337','[["b2dca1ed190c9a316072d363d9fd58856e7f1653"]]');
INSERT INTO "facts" VALUES('made_on:b2dca1ed190c9a316072d363d9fd58856e7f1653:2','["676bba1a4e6c8a197f28a87fedc5b1f0548bb95c"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[null]');
INSERT INTO "facts" VALUES('merge_request:2','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:2','[false]');
INSERT INTO "facts" VALUES('landed_on:2','["main"]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('restarts:4','[0]');
INSERT INTO "facts" VALUES('unclear_reply:4','[null]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('restarts:7','[0]');
INSERT INTO "facts" VALUES('unclear_reply:7','[null]');
INSERT INTO "facts" VALUES('owners_files:7','[{}]');
INSERT INTO "facts" VALUES('handed_in:7','["676bba1a4e6c8a197f28a87fedc5b1f0548bb95c"]');
INSERT INTO "facts" VALUES('weakened_tests:7','[[]]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["91637c139eafd8714788715ee9c5d31add1781b5"]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('check_failures','[["23baa2aaa3fb46a2dc8084db640022e594b6a578 7 c2d82d47"]]');
INSERT INTO "facts" VALUES('litter:7','[{}]');
INSERT INTO "facts" VALUES('hand_in:7','[null]');
INSERT INTO "facts" VALUES('spool','[["8.6194.json 1798594446272784465"]]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('litter:1','[{}]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:10','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('tips_seen','[{"2 b2dca1ed190c9a316072d363d9fd58856e7f1653": "b2dca1ed190c9a316072d363d9fd58856e7f1653"}]');
INSERT INTO "facts" VALUES('last_feedback:3','[null]');
INSERT INTO "facts" VALUES('removal:3','[{"step": "removed", "number": 1, "tip": "676bba1a4e6c8a197f28a87fedc5b1f0548bb95c", "entry": "app-cleaned", "too_large": {}, "forced": false}]');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        file TEXT,
        section TEXT,
        status TEXT NOT NULL DEFAULT 'new'
    );
INSERT INTO "learnings" VALUES(1,'finished','Café needs its accent.',NULL,NULL,'new');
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
INSERT INTO "messages" VALUES(1,1.79859443981710791582e+09,9,'keeper','human','approval','A standing rule would start an agent every 1h, at most 1 an hour:

Do rule.','open',1,NULL,1,NULL,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1798594445.16623,4,'keeper','human','plan','First think.','open',1,NULL,1,NULL,'','{"subject": "plan-346ee2da"}');
INSERT INTO "messages" VALUES(3,1.79859444628565812111e+09,7,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','open',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(4,1.79859444629122900965e+09,7,'keeper','human','failure','failed its check, after 1 round

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(5,1.79859444658168196682e+09,8,'keeper','human','question','is blocked:

Which one?','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(6,1.79859444872451782228e+09,6,'human','agent','note','Not yet delivered.','open',1,NULL,0,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(2,'msg_d399920bdf724cf68a745933','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'2 total f8f1aa02-80ad-46a8-a6c7-28890ee6d4bd','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'2 totals','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'2 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/app/.git/supervisor/runs/2/output','[8817]');
INSERT INTO "meters" VALUES(3,'msg_010cb651b61d48478a2e571e','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'3 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 total 1f4ab6c6-39ef-4583-a61b-bf6d6f0ce2dc','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'checkpoint 1f4ab6c6-39ef-4583-a61b-bf6d6f0ce2dc','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/1f4ab6c6-39ef-4583-a61b-bf6d6f0ce2dc.jsonl','[157233]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/app/.git/supervisor/runs/3/output','[6918]');
INSERT INTO "meters" VALUES(2,'msg_929078eaf91f458ca9d2a6f0','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'2 requests','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'checkpoint f8f1aa02-80ad-46a8-a6c7-28890ee6d4bd','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/f8f1aa02-80ad-46a8-a6c7-28890ee6d4bd.jsonl','[162502]');
INSERT INTO "meters" VALUES(1,'msg_256305ee2f59449fa73d4d98','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(4,'msg_5034333d0aa84ab29ca121d5','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(4,'5 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 total 7a542c92-e6b5-4737-a553-65b4fe3fedba','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'checkpoint 7a542c92-e6b5-4737-a553-65b4fe3fedba','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/7a542c92-e6b5-4737-a553-65b4fe3fedba.jsonl','[167601]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/5/output','[6911]');
INSERT INTO "meters" VALUES(1,'msg_056f86886a5f402eb90e9b99','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'1 requests','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 total 24a60f4d-9f3f-4c16-bb87-084da221d553','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'checkpoint 24a60f4d-9f3f-4c16-bb87-084da221d553','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 totals','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/24a60f4d-9f3f-4c16-bb87-084da221d553.jsonl','[165618]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/1/output','[8822]');
INSERT INTO "meters" VALUES(7,'msg_a2dab0c74b7a4647a9dcff11','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(7,'6 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 total d10e273d-0381-4328-a87b-89c5480b5048','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'checkpoint d10e273d-0381-4328-a87b-89c5480b5048','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/d10e273d-0381-4328-a87b-89c5480b5048.jsonl','[157386]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/app/.git/supervisor/runs/6/output','[6917]');
INSERT INTO "meters" VALUES(8,'msg_bff5d55888c0466faaa4e96a','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(8,'8 requests','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'8 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'8 total 2a793491-ab58-46d4-a968-22bced7aeb9b','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'checkpoint 2a793491-ab58-46d4-a968-22bced7aeb9b','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'8 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/2a793491-ab58-46d4-a968-22bced7aeb9b.jsonl','[157429]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/app/.git/supervisor/runs/8/output','[6924]');
INSERT INTO "meters" VALUES(1,'11 total 6e95894e-cf57-47e8-9fd5-f71897048c4a','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'11 totals','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'11 booked','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/11/output','[6075]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.7985944398827705383e+09,1,'6685688368b9','claude','sonnet',NULL,0,0,'',5683,NULL,NULL,NULL,1.79859444450426411623e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/24a60f4d-9f3f-4c16-bb87-084da221d553.jsonl',0,0,1.79859444507236218447e+09,0,0,'',0.006);
INSERT INTO "runs" VALUES(2,2,'agent',1.79859443988430380825e+09,1,'6685688368b9','claude','sonnet',NULL,0,0,'',5685,NULL,NULL,NULL,1.79859444176220440868e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/f8f1aa02-80ad-46a8-a6c7-28890ee6d4bd.jsonl',0,0,1.79859444231211471551e+09,0,0,'',0.006);
INSERT INTO "runs" VALUES(3,3,'agent',1.79859443988520050048e+09,1,'6685688368b9','claude','sonnet',NULL,0,0,'',5687,NULL,NULL,NULL,1.79859444209632873528e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/1f4ab6c6-39ef-4583-a61b-bf6d6f0ce2dc.jsonl',0,0,1.79859444248850083346e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(4,2,'commit',1.79859444252855443955e+09,1,'6685688368b9','claude',NULL,NULL,0,0,'5539d444',5828,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79859444288022279736e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(5,4,'agent',1.7985944430327425003e+09,1,'6685688368b9','claude','sonnet','planner',0,0,'',5881,NULL,NULL,NULL,1.79859444441317391392e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/7a542c92-e6b5-4737-a553-65b4fe3fedba.jsonl',0,0,1.79859444514423775672e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(6,7,'agent',1.79859444342392683024e+09,1,'6685688368b9','claude','sonnet',NULL,0,0,'',5931,NULL,NULL,NULL,1.79859444503256082534e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/d10e273d-0381-4328-a87b-89c5480b5048.jsonl',0,0,1.79859444530158329011e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(7,1,'commit',1.79859444524340486527e+09,1,'6685688368b9','claude',NULL,NULL,0,0,'618394bf',6089,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79859444554707956316e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(8,8,'agent',1.79859444526891183854e+09,1,'6685688368b9','claude','sonnet',NULL,0,0,'',6092,NULL,NULL,NULL,1.79859444634168601034e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/2a793491-ab58-46d4-a968-22bced7aeb9b.jsonl',0,0,1.79859444657840251927e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(9,7,'check',1.79859444563740491869e+09,1,'6685688368b9','claude',NULL,NULL,0,0,'',6131,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79859444615379691122e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(10,1,'check',1.79859444586509084704e+09,1,'6685688368b9','claude',NULL,NULL,0,0,'91637c139eafd8714788715ee9c5d31add1781b5 ecca8989',6159,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79859444636838841438e+09,0,1,'test -e a: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'review',1798594446.52827,1,'6685688368b9','claude','claude-opus-4-6','reviewer',0,0,'91637c139eafd8714788715ee9c5d31add1781b5 reviewer 0',6208,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79859444735408592229e+09,0,1,'reviewer, approved: ',0.0075);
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
INSERT INTO "spend" VALUES(1,1.79859444172376918796e+09,'merged',2,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(2,1.79859444172709727286e+09,'merged',2,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(3,1.7985944420418710709e+09,'cleaned',3,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(4,1.79859444244745349879e+09,'finished',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(5,1.79859444400880956645e+09,'finished',1,'gatekeeper','mock-allow',0,1000,100,0,0,0.006);
INSERT INTO "spend" VALUES(6,1.79859444437112522127e+09,'plan',5,'planner','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(7,1.79859444457915186883e+09,'finished',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(8,1.79859444495616102219e+09,'failed',6,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(9,1.79859444656319665913e+09,'asking',8,'builder','claude-sonnet-5-6',0,1000,100,0,0,0.003);
INSERT INTO "spend" VALUES(10,1.79859444734357380862e+09,'finished',11,'reviewer','claude-opus-4-6',0,1000,100,0,0,0.0075);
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
INSERT INTO "tasks" VALUES(1,'finished','{"name": "finished", "branch": "finished", "prompt": "RUN: touch a b && rm b\nSAY: All good.\\nOUTCOME: done\\nLEARNING: Caf\u00e9 needs its accent.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "test -e a", "check_timeout": 1800.0, "review": ["reviewer"], "review_model": "claude-opus-4-6", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": 5.0, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.7985944474041872024e+09,1.79859443977091240877e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','/tmp/sandbox/app-finished',1,1,1,22082,'24a60f4d-9f3f-4c16-bb87-084da221d553','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/24a60f4d-9f3f-4c16-bb87-084da221d553.jsonl','All good.',NULL,0,'91637c139eafd8714788715ee9c5d31add1781b5',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.0195,3.077922821044921875e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(2,'merged','{"name": "merged", "branch": "merged", "prompt": "WRITE: m | x\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as b2dca1ed1',1.79859444433263826372e+09,1.79859443977626967431e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','/tmp/sandbox/app-merged',1,1,1,20745,'f8f1aa02-80ad-46a8-a6c7-28890ee6d4bd','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/f8f1aa02-80ad-46a8-a6c7-28890ee6d4bd.jsonl','All good.',NULL,0,'899da0e21cab7721c1ab96af4a61ef4d19832337',NULL,0,NULL,0,'899da0e21cab7721c1ab96af4a61ef4d19832337','b2dca1ed190c9a316072d363d9fd58856e7f1653',NULL,'[]',NULL,NULL,0.006,1.59429216384887695312e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'cleaned','{"name": "cleaned", "branch": "cleaned", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79859444293928027154e+09,1.79859443977733039852e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','/tmp/sandbox/app-cleaned',1,1,1,23366,'1f4ab6c6-39ef-4583-a61b-bf6d6f0ce2dc','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/1f4ab6c6-39ef-4583-a61b-bf6d6f0ce2dc.jsonl','All good.',NULL,0,'676bba1a4e6c8a197f28a87fedc5b1f0548bb95c',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,7.207431793212890625e-01,0,0,0,0,0.0,0,1,NULL);
INSERT INTO "tasks" VALUES(4,'plan','{"name": "plan", "branch": "plan", "prompt": "SAY: First think.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "plan", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has a plan for you: First think.',1.79859444516381978985e+09,1.79859443977830982209e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','/tmp/sandbox/app-plan',1,1,1,22544,'7a542c92-e6b5-4737-a553-65b4fe3fedba','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/7a542c92-e6b5-4737-a553-65b4fe3fedba.jsonl','First think.','First think.',0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,1.3444061279296875e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(5,'milestone','{"name": "milestone", "branch": "milestone", "prompt": "", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": "Shared.", "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','blocked','waits for blocked',1.79859443980555868151e+09,1.79859443977927827831e+09,'["blocked"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(6,'blocked','{"name": "blocked", "branch": "blocked", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": ["plan"], "parent": "milestone", "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','blocked','waits for plan',1.79859443980591177936e+09,1.79859443978035688405e+09,'["plan"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(7,'failed','{"name": "failed", "branch": "failed", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 1, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 1 round',1.7985944462859880924e+09,1.79859443978136014936e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c','/tmp/sandbox/app-failed',1,1,1,21146,'d10e273d-0381-4328-a87b-89c5480b5048','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/d10e273d-0381-4328-a87b-89c5480b5048.jsonl','All good.',NULL,0,NULL,NULL,1,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,1.03396153450012207031e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(8,'asking','{"name": "asking", "branch": "asking", "prompt": "SAY: Which one?\\nOUTCOME: blocked", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','is blocked: Which one?',1.79859444658076858525e+09,1.79859443978236961366e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',7,'6685688368b9','main','b2dca1ed190c9a316072d363d9fd58856e7f1653','b2dca1ed190c9a316072d363d9fd58856e7f1653','/tmp/sandbox/app-asking',1,1,1,22319,'2a793491-ab58-46d4-a968-22bced7aeb9b','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/2a793491-ab58-46d4-a968-22bced7aeb9b.jsonl','Which one?',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,0.682654619216919,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(9,'rule','{"name": "rule", "branch": "rule", "prompt": "Do rule.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": true, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": 3600.0, "on": null, "max_per_hour": 1, "watch": [], "max_interruptions": null, "screen": null}','draft','does nothing until `supervisor approve rule`',1.79859443981585478784e+09,1.79859443978333020212e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',8,'6685688368b9','main','676bba1a4e6c8a197f28a87fedc5b1f0548bb95c',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(10,'later','{"name": "later", "branch": "later", "prompt": "Later.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','draft','on the board, and not started',1.79859444820812439916e+09,1.79859444820812439916e+09,'[]',0,NULL,0,NULL,'',9,'','main','b2dca1ed190c9a316072d363d9fd58856e7f1653',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',10);
INSERT INTO "sqlite_sequence" VALUES('messages',6);
INSERT INTO "sqlite_sequence" VALUES('runs',11);
COMMIT;
