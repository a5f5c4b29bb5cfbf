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
INSERT INTO "events" VALUES(1,1.79860077540064549443e+09,'first','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860077544278287886e+09,'second','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.7986007754430882931e+09,'crashing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860077558874320979e+09,'first','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(5,1.79860077558966970447e+09,'second','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(6,1.79860077560214757924e+09,'crashing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(7,1.79860077676087760922e+09,'crashing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(8,1.79860077696771812442e+09,'first','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(9,1.79860077696830177309e+09,'second','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(10,1.79860077701529073716e+09,'first','task:first','tool','echo first > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(11,1.79860077701612281796e+09,'second','task:second','tool','echo second > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(12,1.79860077710163378719e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(13,1.79860077711466360096e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(14,1.79860077711559724808e+09,'first','task:first','reply','All good.
OUTCOME: done
LEARNING: Keep this one.','{}');
INSERT INTO "events" VALUES(15,1.79860077711811184881e+09,'first','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(16,1.79860077749080538751e+09,'crashing','keeper','retry','the agent crashed (exit 3)','{}');
INSERT INTO "events" VALUES(17,1.79860077749105596537e+09,'crashing','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(18,1.79860077823557686811e+09,'first','keeper','message','Another task, `second`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do second.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(19,1.79860077823612928395e+09,'second','keeper','message','Another task, `first`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do first.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(20,1.79860077865449953082e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(21,1.79860077917017650598e+09,'first','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(22,1.7986007795048060417e+09,'crashing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(23,1.79860077984973526e+09,'crashing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(24,1.79860077992448449133e+09,'crashing','task:crashing','tool','echo ''- From a file.'' >> CLAUDE.md','{"tool": "Bash"}');
INSERT INTO "events" VALUES(25,1.79860077997880172728e+09,'crashing','task:crashing','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(26,1.79860077997926020619e+09,'crashing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(27,1.79860078109072828297e+09,'crashing','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(28,1.79860078480427217485e+09,NULL,'human','learning','collected from first: - Keep this one.','{}');
INSERT INTO "events" VALUES(29,1.79860078480449295038e+09,NULL,'human','learning','collected from crashing: - From a file.','{}');
INSERT INTO "events" VALUES(30,1.79860078976781892772e+09,'first','keeper','state','merged: merged into main as 886fdf121','{"state": "merged"}');
INSERT INTO "events" VALUES(31,1.79860079418578433993e+09,'second','keeper','rejected','merge 1 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(32,1.79860079465075922014e+09,'second','keeper','message','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','{"note": false}');
INSERT INTO "events" VALUES(33,1.79860079465153908733e+09,'second','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(34,1.79860079500568890574e+09,'second','keeper','delivered','feedback #3','{"message": 3}');
INSERT INTO "events" VALUES(35,1.79860079505375385286e+09,'second','keeper','delivered','note #2','{"message": 2}');
INSERT INTO "events" VALUES(36,1.798600795095555067e+09,'second','task:second','tool','git merge --abort','{"tool": "Bash"}');
INSERT INTO "events" VALUES(37,1.7986007952473332882e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(38,1.79860079525177955633e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(39,1.79860079564631581304e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(40,1.79860079598226976389e+09,'second','keeper','rejected','merge 2 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(41,1.79860079625998973843e+09,'second','keeper','message','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','{"note": false}');
INSERT INTO "events" VALUES(42,1.79860079626082515718e+09,'second','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(43,1.79860079646128368383e+09,'second','keeper','delivered','feedback #4','{"message": 4}');
INSERT INTO "events" VALUES(44,1.79860079655432939524e+09,'second','task:second','tool','git merge --abort','{"tool": "Bash"}');
INSERT INTO "events" VALUES(45,1.79860079666119956976e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(46,1.79860079666159963611e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.79860079688085484506e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(48,1.79860079708344769476e+09,'second','keeper','rejected','merge 3 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(49,1.79860079720224356656e+09,'second','keeper','redone','starts over on main; its earlier work is refs/supervisor/redone/2/95c0d4177','{}');
INSERT INTO "events" VALUES(50,1.79860079730304050441e+09,'second','keeper','message','An earlier attempt at this task could not be merged into `main`, so you are starting over on the newest `main`. Do the task so that it works together with what has landed, and undo none of that. The earlier attempt is there to read, not to merge: `git log -p main..refs/supervisor/redone/2/95c0d4177`.

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','{"note": false}');
INSERT INTO "events" VALUES(51,1.79860079730353879931e+09,'second','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(52,1.79860079878280448915e+09,'second','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(53,1.79860079958696508404e+09,'second','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(54,1798600799.67006,'second','keeper','delivered','feedback #5','{"message": 5}');
INSERT INTO "events" VALUES(55,1.79860079977392840386e+09,'second','task:second','tool','echo x > other','{"tool": "Bash"}');
INSERT INTO "events" VALUES(56,1.79860079989599514005e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(57,1.79860079989636015892e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(58,1.79860080129488086701e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(59,1.79860080431495118142e+09,'second','keeper','state','merged: merged into main as 5b4eb0f77','{"state": "merged"}');
INSERT INTO "events" VALUES(60,1.79860081264609432223e+09,'first','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(61,1.79860082394663357732e+09,'crashing','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(62,1.7986008309534673691e+09,'crashing','human','restored','restored','{}');
INSERT INTO "events" VALUES(63,1.79860083430799746508e+09,'idea','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(64,1.79860083914383196831e+09,'idea','human','updated','it was edited','{}');
INSERT INTO "events" VALUES(65,1.79860084384755420684e+09,'idea','human','dropped','deleted','{}');
INSERT INTO "events" VALUES(66,1.79860084887690877919e+09,'landing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(67,1.79860084895873332025e+09,'landing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(68,1.79860084957613587382e+09,'landing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(69,1.79860084972839450834e+09,'landing','task:landing','tool','echo x > last','{"tool": "Bash"}');
INSERT INTO "events" VALUES(70,1.79860084981910061836e+09,'landing','task:landing','reply','All good.
OUTCOME: done
LEARNING: Not collected yet.','{}');
INSERT INTO "events" VALUES(71,1.79860084981952691074e+09,'landing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(72,1.798600851168343544e+09,'landing','keeper','state','done: All good.','{"state": "done"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('templates','[{".claude/CLAUDE.md": "5e0c7c78712c930459b29dbefa6af280542f2548b73f9000123c6aba713aa76d", ".claude/settings.json": "a86f1af49ac888198e8485c068c27fdc934dd56f1aa6572a9c5ec4de2252f197", ".claude/agents/_example-agent.md": "0c92eb4f061e9f499fdb05e899e6a789147ca384490be4981648d5004bb38b97", ".claude/agents/debugger.md": "c4f55868bae527af9cb4e16678ba808ed2ef77c86d9545f5d80932095bebee9b", ".claude/agents/reviewer.md": "28188a05b1222607a17b97ec704b01eb6365d089afe3ce9bde26bc2099a9c8eb", ".claude/agents/test-writer.md": "cf16e38cb202963ef987e39c09bc20be0eee5d06df46d502ada411bc0e034353", ".claude/commands/diagram.md": "4eb39f486bc26e498f7573aa203d13ba37dfbb111c828f1e1266e8fe6ec29d3f", ".claude/commands/explain.md": "ad03ece3353cb7082642e3d5cc50686e5b3b03011d8fa339ac8c3967843acc98", ".claude/commands/learn.md": "e36c5bf79dc5e9c441f8f45375dcb3498c424ca5866c45baae94981a1d29fbd8", ".claude/commands/techdebt.md": "a4c1abcd18ca2056e7e7bbde515b5138e8feb16a5b8c92c867f9af5622f53f8b", "tasks.conf": "bbc116d55a4199ca03cff7919d4db862139986cbdfc31bc9c70016ce43905d80"}]');
INSERT INTO "facts" VALUES('billing','[{"mode": "api", "instead_of": ""}]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{"mine": "ls"}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('warned 1 2','[true]');
INSERT INTO "facts" VALUES('litter:1','[{"report.xml": 1798600778566727182}]');
INSERT INTO "facts" VALUES('memory_held','[["\n<!-- every agent reads this file before it starts. keep it short, and to what the code does not show. -->", "\n<!-- one bullet for each lesson. `collect-learnings` brings the agents'' lessons here. -->", "\n<!-- the choices that a newcomer would get wrong: naming, error handling, test layout, commit style. -->", "\n<!-- what the project does, where its main parts are, and the exact commands to build, test and lint it. -->", "\nbe brief", "\nother agents may be working on this repository at the same time. stay in your own worktree and on your own branch, and keep to your task: mention other problems that you find instead of fixing them", "\nread the surrounding code before you change it, and follow its patterns. run the tests that cover your change before you call it done, and say plainly what you could not check", "\nwhen you are corrected, or lose time to something that the next agent would also trip over, add one bullet under known pitfalls in `.claude/claude.md`. say what to do and why, so that it makes sense to someone who never saw your task. leave out progress notes, secrets and what is already there", "<!-- every agent reads this file before it starts. keep it short, and to what the code does not show. -->", "<!-- one bullet for each lesson. `collect-learnings` brings the agents'' lessons here. -->", "<!-- the choices that a newcomer would get wrong: naming, error handling, test layout, commit style. -->", "<!-- what the project does, where its main parts are, and the exact commands to build, test and lint it. -->", "be brief", "other agents may be working on this repository at the same time. stay in your own worktree and on your own branch, and keep to your task: mention other problems that you find instead of fixing them", "read the surrounding code before you change it, and follow its patterns. run the tests that cover your change before you call it done, and say plainly what you could not check", "when you are corrected, or lose time to something that the next agent would also trip over, add one bullet under known pitfalls in `.claude/claude.md`. say what to do and why, so that it makes sense to someone who never saw your task. leave out progress notes, secrets and what is already there"]]');
INSERT INTO "facts" VALUES('landing:1:4ab243e24fbd8ba0c1d71fad4e652994377f3aab','[["886fdf1210eeb4abef69fbf20e441431dbbab685"]]');
INSERT INTO "facts" VALUES('landing:2:764746c013cbd6b5c6669df5679f6ae881fc324a','[["5b4eb0f7741b36fd7306eb7dc7ac08a7641164ce"]]');
INSERT INTO "facts" VALUES('removal:1','[{"step": "removed", "number": 1, "tip": "4ab243e24fbd8ba0c1d71fad4e652994377f3aab", "entry": "app-first", "too_large": {}}]');
INSERT INTO "facts" VALUES('removal:3','[null]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('spool','[["16.21520.json 1798600849749131643"]]');
INSERT INTO "facts" VALUES('landing:5:1d501deb14b6fd1f35abe72e83345ab8a96c0981','[["e73b7f9c81a3e6839d25ec7597109929fe9adce4"]]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[{"old": "5b4eb0f7741b36fd7306eb7dc7ac08a7641164ce", "new": "e73b7f9c81a3e6839d25ec7597109929fe9adce4", "free": {"last": "A"}}]');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        file TEXT,
        section TEXT,
        status TEXT NOT NULL DEFAULT 'new'
    );
INSERT INTO "learnings" VALUES(1,'first','Keep this one.',NULL,NULL,'collected');
INSERT INTO "learnings" VALUES(2,'crashing','- From a file.','CLAUDE.md','{"path": [[1, ""]], "parents": [], "before": null, "extends": null}','collected');
INSERT INTO "learnings" VALUES(3,'landing','Not collected yet.',NULL,NULL,'new');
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
INSERT INTO "messages" VALUES(1,1.79860077823570823664e+09,1,'keeper','agent','note','Another task, `second`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do second.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','closed',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(2,1.79860077823623609543e+09,2,'keeper','agent','note','Another task, `first`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do first.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','closed',1,NULL,0,NULL,'','{"run": 3, "way": "hook", "at": 1798600778.3244612, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860079465114545819e+09,2,'keeper','agent','feedback','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798600794.7854702, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860079626039862628e+09,2,'keeper','agent','feedback','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798600796.4063783, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860079730318737035e+09,2,'keeper','agent','feedback','An earlier attempt at this task could not be merged into `main`, so you are starting over on the newest `main`. Do the task so that it works together with what has landed, and undo none of that. The earlier attempt is there to read, not to merge: `git log -p main..refs/supervisor/redone/2/95c0d4177`.

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','closed',1,NULL,0,NULL,'','{"run": 12, "way": "stdin", "at": 1798600798.9340649, "tries": 1}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/e0076b04-dae5-42b3-b173-539cfaa50b43.jsonl','[112]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/6e9c8f0f-f4b1-4d07-a03c-d3d149c33e35.jsonl','[492]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/860cbadd-fdb4-457f-b80b-4ce76976564b.jsonl','[4093]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/75a2f426-0e0e-4804-a972-9dc655fe5b22.jsonl','[529]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/0ae8260e-4a64-4364-8023-2899685979f2.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'setup',1798600775.89893,1,'b47d7dbf24e3','claude',NULL,NULL,0,0,'1798600775.5887094',12634,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860077618781065943e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(2,1,'agent',1.79860077627176880837e+09,0,'b47d7dbf24e3','claude','sonnet',NULL,0,0,'',12679,'/tmp/sandbox/tmux-0/default',12676,'%0',1.79860077711528611186e+09,0,'[]',NULL,'/tmp/sandbox/scripts/e0076b04-dae5-42b3-b173-539cfaa50b43.jsonl',1,0,1.79860080927320528025e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,2,'agent',1.7986007762724249363e+09,0,'b47d7dbf24e3','claude','sonnet',NULL,0,0,'',12684,'/tmp/sandbox/tmux-0/default',12676,'%1',1.79860079666085195546e+09,0,'[]',NULL,'/tmp/sandbox/scripts/860cbadd-fdb4-457f-b80b-4ce76976564b.jsonl',1,0,1.79860079873809385305e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860077627286911007e+09,0,'b47d7dbf24e3','claude','sonnet',NULL,0,0,'',12688,'/tmp/sandbox/tmux-0/default',12676,'%2',1.79860077681098246569e+09,0,'[]',NULL,'/tmp/sandbox/scripts/6e9c8f0f-f4b1-4d07-a03c-d3d149c33e35.jsonl',0,0,1.79860077749025964741e+09,3,0,'',NULL);
INSERT INTO "runs" VALUES(5,1,'commit',1.79860077739612078664e+09,1,'b47d7dbf24e3','claude',NULL,NULL,0,0,'cd79976d',12808,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860077836024475099e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(6,2,'commit',1.79860077747697210317e+09,1,'b47d7dbf24e3','claude',NULL,NULL,0,0,'53b005ec',12820,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860077847641921045e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(7,1,'check',1.79860077845231103896e+09,1,'b47d7dbf24e3','claude',NULL,NULL,0,0,'4ab243e24fbd8ba0c1d71fad4e652994377f3aab 756bc347',12893,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860077902489709856e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(8,3,'agent',1.79860077955541372302e+09,0,'b47d7dbf24e3','claude','sonnet',NULL,0,0,'',12967,'/tmp/sandbox/tmux-0/default',12676,'%3',1.79860077997842907906e+09,0,'[]',NULL,'/tmp/sandbox/scripts/6e9c8f0f-f4b1-4d07-a03c-d3d149c33e35.jsonl',1,0,1.79860081910889768597e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,3,'commit',1.79860078012030816076e+09,1,'b47d7dbf24e3','claude',NULL,NULL,0,0,'11665554',13015,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860078089121913904e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(10,1,'setup',1.79860078805281376835e+09,1,'78d15d2e91b8','claude',NULL,NULL,0,0,'merge 647ad550',13889,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986007881640386581e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'merge',1.79860078839105844497e+09,1,'78d15d2e91b8','claude',NULL,NULL,0,0,'3d7b11a8',13961,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860078907615351679e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(12,2,'agent',1.79860079892006492611e+09,0,'3c765dd66c38','claude','sonnet',NULL,0,0,'',14980,'/tmp/sandbox/tmux-0/default',12676,'%4',1.79860079989560985567e+09,0,'[]',NULL,'/tmp/sandbox/scripts/75a2f426-0e0e-4804-a972-9dc655fe5b22.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(13,2,'commit',1.79860080028930974013e+09,1,'3c765dd66c38','claude',NULL,NULL,0,0,'3622fcf1',15144,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860080105471944805e+09,0,1,'committing the leftovers: passed',NULL);
INSERT INTO "runs" VALUES(14,2,'setup',1.7986008017289648056e+09,1,'3c765dd66c38','claude',NULL,NULL,0,0,'merge f0f917c4',15322,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860080198300099378e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(15,2,'merge',1.79860080226762557029e+09,1,'3c765dd66c38','claude',NULL,NULL,0,0,'c408a0fd',15369,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860080341271662707e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(16,5,'agent',1798600849.1389,0,'97696b1d673a','claude','sonnet',NULL,0,0,'',21452,'/tmp/sandbox/tmux-0/default',12676,'%5',1.79860084981876325611e+09,0,'[]',NULL,'/tmp/sandbox/scripts/0ae8260e-4a64-4364-8023-2899685979f2.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(17,5,'commit',1.79860085007017016407e+09,1,'97696b1d673a','claude',NULL,NULL,0,0,'98cf5426',21566,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860085096381616589e+09,0,1,'committing the leftovers: passed',NULL);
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
INSERT INTO "tasks" VALUES(1,'first','{"name": "first", "branch": "first", "prompt": "Do first.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": "true", "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": "touch report.xml", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as 886fdf121',1.79860078976780414583e+09,1.79860077539809274675e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'78d15d2e91b8','main','e1e70613312a222bf630bb1dbdd83be40b21cd22','e1e70613312a222bf630bb1dbdd83be40b21cd22','/tmp/sandbox/app-first',1,1,1,22660,'e0076b04-dae5-42b3-b173-539cfaa50b43','/tmp/sandbox/scripts/e0076b04-dae5-42b3-b173-539cfaa50b43.jsonl','All good.',NULL,0,'4ab243e24fbd8ba0c1d71fad4e652994377f3aab',NULL,0,NULL,0,'4ab243e24fbd8ba0c1d71fad4e652994377f3aab','886fdf1210eeb4abef69fbf20e441431dbbab685',NULL,'[]',NULL,NULL,NULL,1.50390863418579101562e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(2,'second','{"name": "second", "branch": "second", "prompt": "Do second.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 4, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as 5b4eb0f77',1.79860080431493902205e+09,1.79860077544265174864e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'3c765dd66c38','main','886fdf1210eeb4abef69fbf20e441431dbbab685','e1e70613312a222bf630bb1dbdd83be40b21cd22','/tmp/sandbox/app-second',1,1,1,27996,'75a2f426-0e0e-4804-a972-9dc655fe5b22','/tmp/sandbox/scripts/75a2f426-0e0e-4804-a972-9dc655fe5b22.jsonl','All good.',NULL,0,'764746c013cbd6b5c6669df5679f6ae881fc324a',NULL,0,NULL,0,'764746c013cbd6b5c6669df5679f6ae881fc324a','5b4eb0f7741b36fd7306eb7dc7ac08a7641164ce',NULL,'[]',NULL,NULL,NULL,1.4567852020263671875e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'crashing','{"name": "crashing", "branch": "crashing", "prompt": "Do crashing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860078109071159363e+09,1.79860077544300413134e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'b47d7dbf24e3','main','e1e70613312a222bf630bb1dbdd83be40b21cd22','e1e70613312a222bf630bb1dbdd83be40b21cd22','/tmp/sandbox/app-crashing',1,1,1,28587,'6e9c8f0f-f4b1-4d07-a03c-d3d149c33e35','/tmp/sandbox/scripts/6e9c8f0f-f4b1-4d07-a03c-d3d149c33e35.jsonl','All good.',NULL,0,'379ab1840abd338eb9fa801c3abce7168b135a0c',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,0.859705924987793,0,0,0,0,1798600779.49091,0,0);
INSERT INTO "tasks" VALUES(5,'landing','{"name": "landing", "branch": "landing", "prompt": "Do landing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "headless": false, "base": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','merging into main',1.79860085116832971573e+09,1.7986008488281223774e+09,'[]',0,NULL,0,NULL,'',3,'97696b1d673a','main','5b4eb0f7741b36fd7306eb7dc7ac08a7641164ce','5b4eb0f7741b36fd7306eb7dc7ac08a7641164ce','/tmp/sandbox/app-landing',1,1,1,26547,'0ae8260e-4a64-4364-8023-2899685979f2','/tmp/sandbox/scripts/0ae8260e-4a64-4364-8023-2899685979f2.jsonl','All good.',NULL,0,'1d501deb14b6fd1f35abe72e83345ab8a96c0981',NULL,0,'main',0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.433929443359375e-01,0,0,0,0,0.0,0,0);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX live_runs ON runs (id) WHERE ended IS NULL;
CREATE INDEX messages_by_task ON messages (task_id);
CREATE INDEX open_messages ON messages (id) WHERE state != 'closed';
CREATE INDEX events_by_task ON events (task, id);
CREATE INDEX spend_by_time ON spend (at);
CREATE INDEX spend_by_run ON spend (run_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tasks',5);
INSERT INTO "sqlite_sequence" VALUES('runs',17);
INSERT INTO "sqlite_sequence" VALUES('messages',5);
COMMIT;
