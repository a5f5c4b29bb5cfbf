PRAGMA user_version = 1;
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
INSERT INTO "events" VALUES(1,1.79823178697374773025e+09,'finished','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79823178697420430188e+09,'merged','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79823178697440528867e+09,'cleaned','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1798231786.97458,'plan','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(5,1.79823178697485494613e+09,'milestone','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(6,1.79823178697507333754e+09,'blocked','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(7,1.79823178697521233559e+09,'failed','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(8,1.79823178697535204892e+09,'asking','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(9,1.79823178697552561755e+09,'rule','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(10,1.79823178698363256452e+09,'finished','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(11,1.79823178698414230347e+09,'merged','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(12,1.79823178698430466652e+09,'cleaned','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(13,1.79823178698456263542e+09,'milestone','keeper','state','blocked: waits for blocked','{"state": "blocked"}');
INSERT INTO "events" VALUES(14,1.79823178698470735551e+09,'blocked','keeper','state','blocked: waits for plan','{"state": "blocked"}');
INSERT INTO "events" VALUES(15,1.79823178698605155943e+09,'rule','keeper','state','draft: does nothing until `supervisor approve rule`','{"state": "draft"}');
INSERT INTO "events" VALUES(16,1.79823178698688936234e+09,'rule','keeper','inbox','#1 approval: A standing rule would start an agent every 1h, at most 1 an hour: Do rule.','{"topic": "approval"}');
INSERT INTO "events" VALUES(17,1.79823178731812572481e+09,'merged','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(18,1.79823178734425282473e+09,'finished','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(19,1.79823178734477329252e+09,'cleaned','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(20,1.79823178773686408998e+09,'merged','task:merged','tool','Write /tmp/sandbox/app-merged/m','{"tool": "Write"}');
INSERT INTO "events" VALUES(21,1.79823178773769783971e+09,'finished','task:finished','tool','touch a b && rm b','{"tool": "Bash"}');
INSERT INTO "events" VALUES(22,1.79823178776982545851e+09,'cleaned','task:cleaned','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(23,1.79823178777042937278e+09,'cleaned','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(24,1.79823178777880930898e+09,'merged','task:merged','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(25,1.7982317877790474892e+09,'merged','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(26,1.79823178780409574512e+09,'cleaned','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(27,1.79823178781169605252e+09,'plan','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(28,1.79823178798337268832e+09,'merged','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(29,1.7982317879917340278e+09,'failed','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(30,1.79823178814015650754e+09,'plan','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(31,1.79823178830038189887e+09,'finished','gatekeeper','permission','allow: touch a b && rm b (the gatekeeper allowed it)','{"decision": "allow", "tool": "Bash", "reason": "the gatekeeper allowed it"}');
INSERT INTO "events" VALUES(32,1.79823178835393595697e+09,'merged','keeper','state','merged: merged into main as 8eec475de','{"state": "merged"}');
INSERT INTO "events" VALUES(33,1.79823178850859785081e+09,'failed','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(34,1.79823178857630825043e+09,'plan','task:plan','reply','First think.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(35,1.79823178857676529889e+09,'plan','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(36,1.79823178863386750224e+09,'plan','keeper','state','waiting: has a plan for you: First think.','{"state": "waiting"}');
INSERT INTO "events" VALUES(37,1.79823178863452982903e+09,'plan','keeper','inbox','#2 plan: First think.','{"topic": "plan"}');
INSERT INTO "events" VALUES(38,1.79823178864920401568e+09,'asking','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(39,1.79823178868135404584e+09,'finished','task:finished','reply','All good.
OUTCOME: done
LEARNING: Café needs its accent.','{}');
INSERT INTO "events" VALUES(40,1798231788.68202,'finished','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(41,1.79823178885692048067e+09,'failed','task:failed','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(42,1.79823178885720634458e+09,'failed','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(43,1.79823178894415760037e+09,'asking','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(44,1.7982317890074160099e+09,'failed','keeper','rejected','try 1 of 1: failed its check','{}');
INSERT INTO "events" VALUES(45,1.79823178900765490531e+09,'failed','keeper','message','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','{"note": true}');
INSERT INTO "events" VALUES(46,1.7982317890077865124e+09,'failed','keeper','state','failed: failed its check, after 1 round','{"state": "failed"}');
INSERT INTO "events" VALUES(47,1.79823178900799012184e+09,'failed','keeper','inbox','#4 failure: failed its check, after 1 round `false` failed (exit 1)','{"topic": "failure"}');
INSERT INTO "events" VALUES(48,1.79823178919124078748e+09,'asking','task:asking','reply','Which one?
OUTCOME: blocked','{}');
INSERT INTO "events" VALUES(49,1.79823178919154787061e+09,'asking','keeper','state','waiting: is blocked: Which one?','{"state": "waiting"}');
INSERT INTO "events" VALUES(50,1.7982317891917603016e+09,'asking','keeper','inbox','#5 question: is blocked: Which one? Which one?','{"topic": "question"}');
INSERT INTO "events" VALUES(51,1.79823178940800666811e+09,'finished','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(52,1.79823178961694383625e+09,'later','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(53,1.79823178974931597706e+09,'blocked','human','message','#6 human to blocked: Not yet delivered.','{"message": 6, "thread": 6, "priority": "low"}');
INSERT INTO "events" VALUES(54,1.79823179002052235602e+09,'cleaned','human','cleaned','cleaned','{"snapshot": 1, "too_large": {}}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('billing','[null]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 3, "stagger": 0.0, "gatekeeper": "mock-allow", "worktrees": null, "merge_strategy": "merge", "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('rule:9','[{"last": 0.0, "cursor": 0, "pending": [], "fired": [], "count": 0, "asked": "rule-5c7c1e9a"}]');
INSERT INTO "facts" VALUES('landing:2:1c489cb8934958e757937b8ef52168a63f14cbaa','[["8eec475def99e5dbb8e70aee76d98ba0c5db0ce7"]]');
INSERT INTO "facts" VALUES('litter:7','[{}]');
INSERT INTO "facts" VALUES('litter:1','[{}]');
INSERT INTO "facts" VALUES('spool','[["7.10872.json 1798231789070849686"]]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('removal:3','[{"step": "removed", "number": 1, "tip": "661e3b761cf2f35c8bf496387a3e6036651e6952", "entry": "app-cleaned", "too_large": {}}]');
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
INSERT INTO "messages" VALUES(1,1.79823178698670840258e+09,9,'keeper','human','approval','A standing rule would start an agent every 1h, at most 1 an hour:

Do rule.','open',1,NULL,1,NULL,'','{"draft": true}');
INSERT INTO "messages" VALUES(2,1.798231788634417057e+09,4,'keeper','human','plan','First think.','open',1,NULL,1,NULL,'','{"subject": "plan-346ee2da"}');
INSERT INTO "messages" VALUES(3,1.7982317890076961517e+09,7,'keeper','agent','note','Your work does not pass its check yet. Fix the cause, not the check, then commit and give your outcome again.

`false` failed (exit 1)','open',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(4,1.79823178900795578949e+09,7,'keeper','human','failure','failed its check, after 1 round

`false` failed (exit 1)','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(5,1.79823178919170451159e+09,8,'keeper','human','question','is blocked: Which one?

Which one?','open',1,NULL,1,NULL,'','{}');
INSERT INTO "messages" VALUES(6,1.79823178974797415726e+09,6,'human','agent','note','Not yet delivered.','open',1,NULL,0,NULL,'','{}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(3,'msg_b78d6db5c3ab4f67bae8f7d7','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'3 requests','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/app/.git/supervisor/runs/3/output','[6949]');
INSERT INTO "meters" VALUES(3,'3 total 2b6221cb-efcc-45a9-98f7-d7b7a0464db3','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(3,'3 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(1,'msg_3acaf65e51b74276a6c61577','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/2b6221cb-efcc-45a9-98f7-d7b7a0464db3.jsonl','[156093]');
INSERT INTO "meters" VALUES(3,'checkpoint 2b6221cb-efcc-45a9-98f7-d7b7a0464db3','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/1f0cf93d-923a-4db6-84e3-024858644ff0.jsonl','[161362]');
INSERT INTO "meters" VALUES(2,'msg_d3b782c8b9334dcea8de123f','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'msg_0513feb360864159971a15d3','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'2 requests','[[[2000, 200, 0, 0], null]]');
INSERT INTO "meters" VALUES(2,'2 total 1f0cf93d-923a-4db6-84e3-024858644ff0','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'checkpoint 1f0cf93d-923a-4db6-84e3-024858644ff0','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'2 totals','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'2 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/app/.git/supervisor/runs/2/output','[8848]');
INSERT INTO "meters" VALUES(4,'msg_3616b03187154007b45cde53','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(4,'5 requests','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/2306e496-e16b-4c0b-a28b-320c5c8831ac.jsonl','[166410]');
INSERT INTO "meters" VALUES(4,'5 total 2306e496-e16b-4c0b-a28b-320c5c8831ac','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'checkpoint 2306e496-e16b-4c0b-a28b-320c5c8831ac','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'5 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(4,'/tmp/sandbox/app/.git/supervisor/runs/5/output','[6943]');
INSERT INTO "meters" VALUES(1,'msg_7f262fa7c04e45c5bed67eff','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'1 requests','[[[2000, 200, 0, 0], null]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/66603ea9-abdb-4375-ad48-9f99d6e4484d.jsonl','[163747]');
INSERT INTO "meters" VALUES(1,'1 total 66603ea9-abdb-4375-ad48-9f99d6e4484d','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'checkpoint 66603ea9-abdb-4375-ad48-9f99d6e4484d','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 totals','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'1 booked','[[[2000, 200, 0, 0], 0.006]]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/1/output','[8849]');
INSERT INTO "meters" VALUES(7,'msg_3a581c81434b4589804152ab','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(7,'6 requests','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/app/.git/supervisor/runs/6/output','[6948]');
INSERT INTO "meters" VALUES(7,'6 total b1337248-a28e-4930-a265-dc19ea7c0d68','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'6 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(7,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/b1337248-a28e-4930-a265-dc19ea7c0d68.jsonl','[156060]');
INSERT INTO "meters" VALUES(7,'checkpoint b1337248-a28e-4930-a265-dc19ea7c0d68','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/ca51e809-0332-4cc4-9d94-b593757c113b.jsonl','[156289]');
INSERT INTO "meters" VALUES(8,'msg_6e67c726993a4434b1d2922c','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(8,'7 requests','[[[1000, 100, 0, 0], null]]');
INSERT INTO "meters" VALUES(8,'7 total ca51e809-0332-4cc4-9d94-b593757c113b','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'checkpoint ca51e809-0332-4cc4-9d94-b593757c113b','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'7 totals','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'7 booked','[[[1000, 100, 0, 0], 0.003]]');
INSERT INTO "meters" VALUES(8,'/tmp/sandbox/app/.git/supervisor/runs/7/output','[6955]');
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/app/.git/supervisor/runs/11/output','[6070]');
INSERT INTO "meters" VALUES(1,'11 total 43f846a5-b8a8-4578-9771-79832f1b0bc7','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'11 totals','[[[1000, 100, 0, 0], 0.0075]]');
INSERT INTO "meters" VALUES(1,'11 booked','[[[1000, 100, 0, 0], 0.0075]]');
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
INSERT INTO "runs" VALUES(1,1,'agent',1.79823178701610422139e+09,1,'5bcf0eadeaa9','claude','sonnet',NULL,0,0,'',10473,NULL,NULL,NULL,1.79823178852762675288e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/66603ea9-abdb-4375-ad48-9f99d6e4484d.jsonl',0,0,1.79823178868081259731e+09,0,0,'',0.006);
INSERT INTO "runs" VALUES(2,2,'agent',1.79823178701681232454e+09,1,'5bcf0eadeaa9','claude','sonnet',NULL,0,0,'',10475,NULL,NULL,NULL,1.79823178773908948896e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/1f0cf93d-923a-4db6-84e3-024858644ff0.jsonl',0,0,1.79823178777849555015e+09,0,0,'',0.006);
INSERT INTO "runs" VALUES(3,3,'agent',1.79823178701738667492e+09,1,'5bcf0eadeaa9','claude','sonnet',NULL,0,0,'',10477,NULL,NULL,NULL,1.79823178773825168605e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/2b6221cb-efcc-45a9-98f7-d7b7a0464db3.jsonl',0,0,1.79823178776934480662e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(4,2,'commit',1.798231787802738905e+09,1,'5bcf0eadeaa9','claude',NULL,NULL,0,0,'93beef57',10608,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79823178792017626757e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(5,4,'agent',1.79823178786553907393e+09,1,'5bcf0eadeaa9','claude','sonnet','planner',0,0,'',10628,NULL,NULL,NULL,1.79823178837926030159e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/2306e496-e16b-4c0b-a28b-320c5c8831ac.jsonl',0,0,1.79823178857584428788e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(6,7,'agent',1.79823178808641672135e+09,1,'5bcf0eadeaa9','claude','sonnet',NULL,0,0,'',10678,NULL,NULL,NULL,1.79823178872053051e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/b1337248-a28e-4930-a265-dc19ea7c0d68.jsonl',0,0,1.79823178885658144948e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(7,8,'agent',1.79823178871020102499e+09,1,'5bcf0eadeaa9','claude','sonnet',NULL,0,0,'',10799,NULL,NULL,NULL,1.79823178914612841605e+09,0,'[]',NULL,'/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/ca51e809-0332-4cc4-9d94-b593757c113b.jsonl',0,0,1.79823178919086432451e+09,0,0,'',0.003);
INSERT INTO "runs" VALUES(8,1,'commit',1.79823178877004742626e+09,1,'5bcf0eadeaa9','claude',NULL,NULL,0,0,'fc1a1f6e',10804,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79823178889307093613e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(9,7,'check',1.79823178888696813583e+09,1,'5bcf0eadeaa9','claude',NULL,NULL,0,0,'',10830,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79823178897226142883e+09,1,0,'false: failed (exit 1)',NULL);
INSERT INTO "runs" VALUES(10,1,'check',1.79823178895682525635e+09,1,'5bcf0eadeaa9','claude',NULL,NULL,0,0,'1522ae483131cafc5f01db371402b7b4de4bf451 ecca8989',10847,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79823178906185626984e+09,0,1,'test -e a: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'review',1.7982317890731508732e+09,1,'5bcf0eadeaa9','claude','claude-opus-4-6','reviewer',0,0,'1522ae483131cafc5f01db371402b7b4de4bf451 reviewer 0',10877,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79823178939967417717e+09,0,1,'reviewer, approved: ',0.0075);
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
INSERT INTO "spend" VALUES(1,1.79823178772705554958e+09,'cleaned',3,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(2,1.79823178772798371316e+09,'cleaned',3,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(3,1.79823178774330973625e+09,'finished',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(4,1.79823178777383160592e+09,'merged',2,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(5,1.79823178777411937711e+09,'merged',2,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(6,1.79823178777434563636e+09,'merged',2,'builder','claude-sonnet-5-6',0,0,0,0,0,0.006);
INSERT INTO "spend" VALUES(7,1.79823178829234027863e+09,'finished',1,'gatekeeper','mock-allow',0,1000,100,0,0,0.006);
INSERT INTO "spend" VALUES(8,1.79823178832271599776e+09,'plan',5,'planner','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(9,1.79823178839457035061e+09,'plan',5,'planner','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(10,1.79823178851677799227e+09,'finished',1,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(11,1.79823178855566525461e+09,'finished',1,'builder','claude-sonnet-5-6',0,0,0,0,0,0.006);
INSERT INTO "spend" VALUES(12,1.79823178869104385382e+09,'failed',6,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(13,1.79823178869179129595e+09,'failed',6,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(14,1.79823178918714809415e+09,'asking',7,'builder','claude-sonnet-5-6',0,1000,100,0,0,NULL);
INSERT INTO "spend" VALUES(15,1.79823178918747615812e+09,'asking',7,'builder','claude-sonnet-5-6',0,0,0,0,0,0.003);
INSERT INTO "spend" VALUES(16,1.79823178939679408075e+09,'finished',11,'reviewer','claude-opus-4-6',0,1000,100,0,0,0.0075);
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
INSERT INTO "tasks" VALUES(1,'finished','{"name": "finished", "branch": "finished", "prompt": "RUN: touch a b && rm b\nSAY: All good.\\nOUTCOME: done\\nLEARNING: Caf\u00e9 needs its accent.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": "test -e a", "check_timeout": 1800.0, "review": ["reviewer"], "review_model": "claude-opus-4-6", "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": 5.0, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79823178940799498562e+09,1.7982317869724414349e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952','661e3b761cf2f35c8bf496387a3e6036651e6952','/tmp/sandbox/app-finished',1,1,1,22295,'66603ea9-abdb-4375-ad48-9f99d6e4484d','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-finished/66603ea9-abdb-4375-ad48-9f99d6e4484d.jsonl','All good.',NULL,0,'1522ae483131cafc5f01db371402b7b4de4bf451',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.0195,1.33776307106018066406e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(2,'merged','{"name": "merged", "branch": "merged", "prompt": "WRITE: m | x\nSAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as 8eec475de',1.79823178835391902924e+09,1.79823178697411370282e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952','661e3b761cf2f35c8bf496387a3e6036651e6952','/tmp/sandbox/app-merged',1,1,1,23128,'1f0cf93d-923a-4db6-84e3-024858644ff0','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-merged/1f0cf93d-923a-4db6-84e3-024858644ff0.jsonl','All good.',NULL,0,'1c489cb8934958e757937b8ef52168a63f14cbaa',NULL,0,NULL,0,'1c489cb8934958e757937b8ef52168a63f14cbaa','8eec475def99e5dbb8e70aee76d98ba0c5db0ce7',NULL,'[]',NULL,NULL,0.006,4.60929155349731445312e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'cleaned','{"name": "cleaned", "branch": "cleaned", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79823178780408668517e+09,1.79823178697435188296e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952','661e3b761cf2f35c8bf496387a3e6036651e6952','/tmp/sandbox/app-cleaned',1,1,1,27611,'2b6221cb-efcc-45a9-98f7-d7b7a0464db3','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-cleaned/2b6221cb-efcc-45a9-98f7-d7b7a0464db3.jsonl','All good.',NULL,0,'661e3b761cf2f35c8bf496387a3e6036651e6952',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,4.25653219223022460937e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(4,'plan','{"name": "plan", "branch": "plan", "prompt": "SAY: First think.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "plan", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": true, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','has a plan for you: First think.',1.79823178863385248183e+09,1.79823178697453856466e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',3,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952','661e3b761cf2f35c8bf496387a3e6036651e6952','/tmp/sandbox/app-plan',1,1,1,26628,'2306e496-e16b-4c0b-a28b-320c5c8831ac','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-plan/2306e496-e16b-4c0b-a28b-320c5c8831ac.jsonl','First think.','First think.',0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,4.36614513397216796875e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(5,'milestone','{"name": "milestone", "branch": "milestone", "prompt": "", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": "Shared.", "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','blocked','waits for blocked',1.79823178698455762858e+09,1.79823178697472333903e+09,'["blocked"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',4,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(6,'blocked','{"name": "blocked", "branch": "blocked", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": ["plan"], "parent": "milestone", "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','blocked','waits for plan',1.79823178698470354085e+09,1.79823178697502279277e+09,'["plan"]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',5,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(7,'failed','{"name": "failed", "branch": "failed", "prompt": "SAY: All good.\\nOUTCOME: done", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": "false", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 1, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','failed','failed its check, after 1 round',1.79823178900778079029e+09,1.79823178697518229482e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',6,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952','661e3b761cf2f35c8bf496387a3e6036651e6952','/tmp/sandbox/app-failed',1,1,1,29780,'b1337248-a28e-4930-a265-dc19ea7c0d68','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-failed/b1337248-a28e-4930-a265-dc19ea7c0d68.jsonl','All good.',NULL,0,NULL,NULL,1,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,0.348616361618042,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(8,'asking','{"name": "asking", "branch": "asking", "prompt": "SAY: Which one?\\nOUTCOME: blocked", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','waiting','is blocked: Which one?',1.79823178919153928755e+09,1.79823178697531342509e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',7,'5bcf0eadeaa9','main','8eec475def99e5dbb8e70aee76d98ba0c5db0ce7','8eec475def99e5dbb8e70aee76d98ba0c5db0ce7','/tmp/sandbox/app-asking',1,1,1,26419,'ca51e809-0332-4cc4-9d94-b593757c113b','/tmp/sandbox/home/.claude/projects/-tmp-sandbox-app-asking/ca51e809-0332-4cc4-9d94-b593757c113b.jsonl','Which one?',NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,0.003,2.47395277023315429687e-01,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(9,'rule','{"name": "rule", "branch": "rule", "prompt": "Do rule.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": true, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": 3600.0, "on": null, "max_per_hour": 1, "watch": [], "max_interruptions": null, "screen": null}','draft','does nothing until `supervisor approve rule`',1.79823178698604464525e+09,1.79823178697546839713e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',8,'5bcf0eadeaa9','main','661e3b761cf2f35c8bf496387a3e6036651e6952',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(10,'later','{"name": "later", "branch": "later", "prompt": "Later.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','draft','on the board, and not started',1.79823178961564373971e+09,1.79823178961564373971e+09,'[]',0,NULL,0,NULL,'',9,'','main','8eec475def99e5dbb8e70aee76d98ba0c5db0ce7',NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.0,0,0,0,0,0.0,0,0);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',10);
INSERT INTO "sqlite_sequence" VALUES('messages',6);
INSERT INTO "sqlite_sequence" VALUES('runs',11);
COMMIT;
