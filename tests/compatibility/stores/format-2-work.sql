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
INSERT INTO "events" VALUES(1,1.79860130918782496452e+09,'first','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860130918846750254e+09,'second','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860130918882274624e+09,'crashing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860130935245013232e+09,'first','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(5,1.7986013093538115024e+09,'second','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(6,1.79860130937059450144e+09,'crashing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(7,1.79860131049539613721e+09,'first','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(8,1.79860131054787254333e+09,'first','task:first','tool','echo first > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(9,1.79860131061608386035e+09,'first','task:first','reply','All good.
OUTCOME: done
LEARNING: Keep this one.','{}');
INSERT INTO "events" VALUES(10,1798601310.63134,'first','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(11,1.798601310751251936e+09,'second','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(12,1.79860131082868504527e+09,'second','task:second','tool','echo second > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(13,1.79860131082961845401e+09,'crashing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(14,1.79860131096813583373e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(15,1.79860131096859288211e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(16,1.79860131227975082396e+09,'crashing','keeper','retry','the agent crashed (exit 3)','{}');
INSERT INTO "events" VALUES(17,1.79860131227995371822e+09,'crashing','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(18,1.79860131314826178546e+09,'first','keeper','message','Another task, `second`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do second.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(19,1.79860131314870977403e+09,'second','keeper','message','Another task, `first`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do first.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true}');
INSERT INTO "events" VALUES(20,1.79860131426664400099e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(21,1.79860131436974358563e+09,'crashing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(22,1.79860131495608425141e+09,'crashing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860131507136178016e+09,'crashing','task:crashing','tool','echo ''- From a file.'' >> CLAUDE.md','{"tool": "Bash"}');
INSERT INTO "events" VALUES(24,1.79860131513493800162e+09,'crashing','task:crashing','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(25,1.79860131513565754887e+09,'crashing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(26,1.79860131556015324589e+09,'first','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(27,1.79860131664105606075e+09,'crashing','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(28,1.79860131916330385215e+09,NULL,'human','learning','collected from first: - Keep this one.','{}');
INSERT INTO "events" VALUES(29,1.79860131916361212734e+09,NULL,'human','learning','collected from crashing: - From a file.','{}');
INSERT INTO "events" VALUES(30,1798601323.60912,'first','keeper','state','merged: merged into main as f83d7f1e6','{"state": "merged"}');
INSERT INTO "events" VALUES(31,1.79860132810943651199e+09,'second','keeper','rejected','merge round 1 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(32,1.79860132882663965227e+09,'second','keeper','message','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
INSERT INTO "events" VALUES(33,1.7986013288278455734e+09,'second','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(34,1.79860132898656153673e+09,'second','keeper','delivered','feedback #3','{"message": 3}');
INSERT INTO "events" VALUES(35,1.7986013290168316364e+09,'second','keeper','delivered','note #2','{"message": 2}');
INSERT INTO "events" VALUES(36,1.79860132905043411258e+09,'second','task:second','tool','git merge --abort','{"tool": "Bash"}');
INSERT INTO "events" VALUES(37,1.798601329127974987e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(38,1.7986013291288695335e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(39,1.79860132983056664459e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(40,1.79860133013029861457e+09,'second','keeper','rejected','merge round 2 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(41,1.79860133049971151345e+09,'second','keeper','message','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
INSERT INTO "events" VALUES(42,1.79860133051095294953e+09,'second','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(43,1.79860133072982096664e+09,'second','keeper','delivered','feedback #4','{"message": 4}');
INSERT INTO "events" VALUES(44,1.79860133081757807725e+09,'second','task:second','tool','git merge --abort','{"tool": "Bash"}');
INSERT INTO "events" VALUES(45,1.79860133092549419409e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(46,1.79860133092730116845e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.79860133148289775845e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(48,1.79860133169935965538e+09,'second','keeper','rejected','merge round 3 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(49,1.79860133192636203764e+09,'second','keeper','redone','starts over on main; its earlier work is refs/supervisor/redone/2/29499fb79','{}');
INSERT INTO "events" VALUES(50,1.79860133196763443946e+09,'second','keeper','message','Earlier work on this task could not be merged into `main`, so you are starting over on the newest `main`. Do the task so that it works together with what has landed, and undo none of that. The earlier work is there to read, not to merge: `git log -p main..refs/supervisor/redone/2/29499fb79`.

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','{"note": false}');
INSERT INTO "events" VALUES(51,1.79860133196816325182e+09,'second','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(52,1.79860133276749253276e+09,'second','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(53,1.79860133351176977156e+09,'second','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(54,1.7986013335759108067e+09,'second','keeper','delivered','feedback #5','{"message": 5}');
INSERT INTO "events" VALUES(55,1.79860133369507050509e+09,'second','task:second','tool','echo x > other','{"tool": "Bash"}');
INSERT INTO "events" VALUES(56,1.79860133375309062006e+09,'second','task:second','reply','All good.
OUTCOME: done','{}');
INSERT INTO "events" VALUES(57,1.79860133375382018087e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(58,1.79860133639521265033e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(59,1.7986013382523784637e+09,'second','keeper','state','merged: merged into main as c45d56381','{"state": "merged"}');
INSERT INTO "events" VALUES(60,1.7986013455127019882e+09,'first','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(61,1.79860135683997035029e+09,'crashing','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(62,1.79860136200540089604e+09,'crashing','human','restored','restored','{}');
INSERT INTO "events" VALUES(63,1.79860136738369131084e+09,'idea','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(64,1.7986013726059012413e+09,'idea','human','updated','it was edited','{}');
INSERT INTO "events" VALUES(65,1.79860137883327913287e+09,'idea','human','dropped','deleted','{}');
INSERT INTO "events" VALUES(66,1.7986013849232993126e+09,'landing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(67,1.79860138507260823243e+09,'landing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(68,1.79860138585752606394e+09,'landing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(69,1.79860138593581843379e+09,'landing','task:landing','tool','echo x > last','{"tool": "Bash"}');
INSERT INTO "events" VALUES(70,1.79860138604180216786e+09,'landing','task:landing','reply','All good.
OUTCOME: done
LEARNING: Not collected yet.','{}');
INSERT INTO "events" VALUES(71,1.79860138604253768919e+09,'landing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(72,1.79860138839232611661e+09,'landing','keeper','state','done: All good.','{"state": "done"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["adc5fa5b5c6e0a06"]');
INSERT INTO "facts" VALUES('templates','[{".claude/CLAUDE.md": "5e0c7c78712c930459b29dbefa6af280542f2548b73f9000123c6aba713aa76d", ".claude/settings.json": "a86f1af49ac888198e8485c068c27fdc934dd56f1aa6572a9c5ec4de2252f197", ".claude/agents/_example-agent.md": "0c92eb4f061e9f499fdb05e899e6a789147ca384490be4981648d5004bb38b97", ".claude/agents/debugger.md": "c4f55868bae527af9cb4e16678ba808ed2ef77c86d9545f5d80932095bebee9b", ".claude/agents/reviewer.md": "28188a05b1222607a17b97ec704b01eb6365d089afe3ce9bde26bc2099a9c8eb", ".claude/agents/test-writer.md": "cf16e38cb202963ef987e39c09bc20be0eee5d06df46d502ada411bc0e034353", ".claude/commands/diagram.md": "4eb39f486bc26e498f7573aa203d13ba37dfbb111c828f1e1266e8fe6ec29d3f", ".claude/commands/explain.md": "ad03ece3353cb7082642e3d5cc50686e5b3b03011d8fa339ac8c3967843acc98", ".claude/commands/learn.md": "e36c5bf79dc5e9c441f8f45375dcb3498c424ca5866c45baae94981a1d29fbd8", ".claude/commands/techdebt.md": "a4c1abcd18ca2056e7e7bbde515b5138e8feb16a5b8c92c867f9af5622f53f8b", "tasks.conf": "23d184470f1e60a5c635704b5fc365323eaaf37b53e8c0350b0b52d7fd08e355"}]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601303346064040 240", ".supervisor.conf": "1798601302885352465 222"}]');
INSERT INTO "facts" VALUES('billing','[{"mode": "api", "instead_of": ""}]');
INSERT INTO "facts" VALUES('settings','[{"max_parallel": 12, "stagger": 0.0, "gatekeeper": "opus", "worktrees": null, "merge_strategy": "merge", "merge_batch": 32, "push": false, "max_checks": null, "cluster": null, "cluster_files": [], "daily_budget": null, "spend_breaker": null, "max_depth": 2, "max_children": 8, "stall_after": 600.0, "notify": null, "wait_for_reset": false}]');
INSERT INTO "facts" VALUES('runtimes','[{"mine": "ls"}]');
INSERT INTO "facts" VALUES('runtime_variables','[{}]');
INSERT INTO "facts" VALUES('defaults','[{"model": "sonnet"}]');
INSERT INTO "facts" VALUES('sources:1','[{"model": "tasks.conf", "setup": "tasks.conf", "check": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:2','[{"model": "tasks.conf", "rounds": "tasks.conf"}]');
INSERT INTO "facts" VALUES('sources:3','[{"model": "tasks.conf"}]');
INSERT INTO "facts" VALUES('common','["/tmp/sandbox/app/.git"]');
INSERT INTO "facts" VALUES('setup_files:1','[{}]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('warned 1 2','[true]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('litter:1','[{"report.xml": 1798601314556465285}]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:3','[false]');
INSERT INTO "facts" VALUES('memory_held','[["\n<!-- every agent reads this file before it starts. keep it short, and to what the code does not show. -->", "\n<!-- one bullet for each lesson. `collect-learnings` brings the agents'' lessons here. -->", "\n<!-- the choices that a newcomer would get wrong: naming, error handling, test layout, commit style. -->", "\n<!-- what the project does, where its main parts are, and the exact commands to build, test and lint it. -->", "\nbe brief", "\nother agents may be working on this repository at the same time. stay in your own worktree and on your own branch, and keep to your task: mention other problems that you find instead of fixing them", "\nread the surrounding code before you change it, and follow its patterns. run the tests that cover your change before you call it done, and say plainly what you could not check", "\nwhen you are corrected, or lose time to something that the next agent would also trip over, add one bullet under known pitfalls in `.claude/claude.md`. say what to do and why, so that it makes sense to someone who never saw your task. leave out progress notes, secrets and what is already there", "<!-- every agent reads this file before it starts. keep it short, and to what the code does not show. -->", "<!-- one bullet for each lesson. `collect-learnings` brings the agents'' lessons here. -->", "<!-- the choices that a newcomer would get wrong: naming, error handling, test layout, commit style. -->", "<!-- what the project does, where its main parts are, and the exact commands to build, test and lint it. -->", "be brief", "other agents may be working on this repository at the same time. stay in your own worktree and on your own branch, and keep to your task: mention other problems that you find instead of fixing them", "read the surrounding code before you change it, and follow its patterns. run the tests that cover your change before you call it done, and say plainly what you could not check", "when you are corrected, or lose time to something that the next agent would also trip over, add one bullet under known pitfalls in `.claude/claude.md`. say what to do and why, so that it makes sense to someone who never saw your task. leave out progress notes, secrets and what is already there"]]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('landing:1:d33189fb80a0bdb082fecc5d0519b722feb02865','[["f83d7f1e6a084428a11d54519c09e306b91ec8da"]]');
INSERT INTO "facts" VALUES('made_on:f83d7f1e6a084428a11d54519c09e306b91ec8da:1','["a43e07ab5dcac0e898ad9b566b0f5e69f427fdad"]');
INSERT INTO "facts" VALUES('merge_request:1','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:1','[false]');
INSERT INTO "facts" VALUES('landed_on:1','["main"]');
INSERT INTO "facts" VALUES('first_base:2','["8e9d92faad2e25ef4955368535cb80418776df75"]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('landing:2:c1d4a373e4f4fe3f6026e40d49baccdd4e70bd02','[["c45d5638124fd5addf4c0cab1c2416a472461dba"]]');
INSERT INTO "facts" VALUES('made_on:c45d5638124fd5addf4c0cab1c2416a472461dba:2','["f83d7f1e6a084428a11d54519c09e306b91ec8da"]');
INSERT INTO "facts" VALUES('merge_request:2','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:2','[false]');
INSERT INTO "facts" VALUES('landed_on:2','["main"]');
INSERT INTO "facts" VALUES('removal:1','[{"step": "removed", "number": 1, "tip": "d33189fb80a0bdb082fecc5d0519b722feb02865", "entry": "app-first", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('removal:3','[null]');
INSERT INTO "facts" VALUES('setup_is_due:3','[false]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf", "merge": "add"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('spool','[["15.19430.json 1798601385932854615", "15.19440.json 1798601385971592542"]]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('landing:5:4e18c2a4b7252d72744337ebaff0b8cc26fc3e68','[["8691cf761271fddade19baec171970378ba6690f"]]');
INSERT INTO "facts" VALUES('made_on:8691cf761271fddade19baec171970378ba6690f:5','["c45d5638124fd5addf4c0cab1c2416a472461dba"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[{"old": "c45d5638124fd5addf4c0cab1c2416a472461dba", "new": "8691cf761271fddade19baec171970378ba6690f", "free": {"last": "A"}}]');
INSERT INTO "facts" VALUES('tips_seen','[{"2 c45d5638124fd5addf4c0cab1c2416a472461dba": "8691cf761271fddade19baec171970378ba6690f"}]');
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
INSERT INTO "messages" VALUES(1,1.79860131314843797682e+09,1,'keeper','agent','note','Another task, `second`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do second.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','closed',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(2,1.79860131314882564545e+09,2,'keeper','agent','note','Another task, `first`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do first.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','closed',1,NULL,0,NULL,'All good.
OUTCOME: done','{"run": 3, "way": "hook", "at": 1798601313.245764, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860132882719492915e+09,2,'keeper','agent','feedback','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798601328.9113636, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860133051013970379e+09,2,'keeper','agent','feedback','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798601330.648478, "tries": 1}');
INSERT INTO "messages" VALUES(5,1.79860133196778774261e+09,2,'keeper','agent','feedback','Earlier work on this task could not be merged into `main`, so you are starting over on the newest `main`. Do the task so that it works together with what has landed, and undo none of that. The earlier work is there to read, not to merge: `git log -p main..refs/supervisor/redone/2/29499fb79`.

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','closed',1,NULL,0,NULL,'','{"run": 12, "way": "stdin", "at": 1798601332.9077544, "tries": 1}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/e2a9b001-f15d-4f8f-b522-c0e190fb9cf5.jsonl','[112]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/723cabbe-ada4-440d-b48f-0e246e0ce412.jsonl','[492]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/88c953b8-d2a7-46e2-b6eb-cb056929873e.jsonl','[4093]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/1e778fc5-af53-4877-ba9e-c629eeb4f26e.jsonl','[520]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/fb7433d2-0e50-4050-a6a7-d1a6716d69cd.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'setup',1.79860130977566933636e+09,1,'11d33273b33c','claude',NULL,NULL,0,0,'1798601309.3524165 fdfc4c8d',9744,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860130996511673922e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(2,1,'agent',1.79860131010024666782e+09,0,'11d33273b33c','claude','sonnet',NULL,0,0,'',9758,'/tmp/sandbox/tmux-0/default',9757,'%0',1.79860131061520552636e+09,0,'[]',NULL,'/tmp/sandbox/scripts/e2a9b001-f15d-4f8f-b522-c0e190fb9cf5.jsonl',1,0,1.79860134258039331429e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,2,'agent',1.79860131010179352759e+09,0,'11d33273b33c','claude','sonnet',NULL,0,0,'',9761,'/tmp/sandbox/tmux-0/default',9757,'%1',1.79860133092391753198e+09,0,'[]',NULL,'/tmp/sandbox/scripts/88c953b8-d2a7-46e2-b6eb-cb056929873e.jsonl',1,0,1.79860133272316670416e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,3,'agent',1.7986013101042051315e+09,0,'11d33273b33c','claude','sonnet',NULL,0,0,'',9765,'/tmp/sandbox/tmux-0/default',9757,'%2',1.79860131096693944929e+09,0,'[]',NULL,'/tmp/sandbox/scripts/723cabbe-ada4-440d-b48f-0e246e0ce412.jsonl',0,0,1.79860131227938079834e+09,3,0,'',NULL);
INSERT INTO "runs" VALUES(5,1,'commit',1.79860131089516353608e+09,1,'11d33273b33c','claude',NULL,NULL,0,0,'025a8c0b',9856,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131212788271906e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(6,2,'commit',1.79860131132184624669e+09,1,'11d33273b33c','claude',NULL,NULL,0,0,'eb699141',9893,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131306673026087e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(7,1,'check',1.79860131441959595678e+09,1,'11d33273b33c','claude',NULL,NULL,0,0,'d33189fb80a0bdb082fecc5d0519b722feb02865 756bc347',10221,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131518873333934e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(8,3,'agent',1.79860131455693411824e+09,0,'11d33273b33c','claude','sonnet',NULL,0,0,'',10249,'/tmp/sandbox/tmux-0/default',9757,'%3',1.79860131513416671754e+09,0,'[]',NULL,'/tmp/sandbox/scripts/723cabbe-ada4-440d-b48f-0e246e0ce412.jsonl',1,0,1.79860135203834724422e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,3,'commit',1.79860131545356726652e+09,1,'11d33273b33c','claude',NULL,NULL,0,0,'3094dcb6',10350,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131614808773994e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,1,'setup',1.79860132188028049469e+09,1,'b1691d4defe8','claude',NULL,NULL,0,0,'merge bf28cd64 852dbaae',11188,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860132213877344127e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'merge',1.79860132253970098495e+09,1,'b1691d4defe8','claude',NULL,NULL,0,0,'merge bf28cd64 dfcee9cd',11271,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860132326823139196e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(12,2,'agent',1.79860133288786697386e+09,0,'c75744f73181','claude','sonnet',NULL,0,0,'',12531,'/tmp/sandbox/tmux-0/default',9757,'%4',1.79860133375237441063e+09,0,'[]',NULL,'/tmp/sandbox/scripts/1e778fc5-af53-4877-ba9e-c629eeb4f26e.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(13,2,'commit',1.79860133430345797535e+09,1,'c75744f73181','claude',NULL,NULL,0,0,'c53ffcfa',12712,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860133529783654217e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(14,2,'merge',1.79860133721124386789e+09,1,'c75744f73181','claude',NULL,NULL,0,0,'merge bf28cd64 bf4a6a07',13088,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860133790415716165e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(15,5,'agent',1.79860138540662503245e+09,0,'f704a86e5346','claude','sonnet',NULL,0,0,'',19367,'/tmp/sandbox/tmux-0/default',9757,'%5',1.79860138602910351757e+09,0,'[]',NULL,'/tmp/sandbox/scripts/fb7433d2-0e50-4050-a6a7-d1a6716d69cd.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(16,5,'commit',1.79860138656171536443e+09,1,'f704a86e5346','claude',NULL,NULL,0,0,'a5f159d1',19562,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860138771819663043e+09,0,1,'committing what was left uncommitted: passed',NULL);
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
INSERT INTO "tasks" VALUES(1,'first','{"name": "first", "branch": "first", "prompt": "Do first.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": "true", "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "touch report.xml", "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as f83d7f1e6',1.79860132360910916328e+09,1.79860130918158125879e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'b1691d4defe8','main','8e9d92faad2e25ef4955368535cb80418776df75','8e9d92faad2e25ef4955368535cb80418776df75','/tmp/sandbox/app-first',1,1,1,27091,'e2a9b001-f15d-4f8f-b522-c0e190fb9cf5','/tmp/sandbox/scripts/e2a9b001-f15d-4f8f-b522-c0e190fb9cf5.jsonl','All good.',NULL,0,'d33189fb80a0bdb082fecc5d0519b722feb02865',NULL,0,NULL,0,'d33189fb80a0bdb082fecc5d0519b722feb02865','f83d7f1e6a084428a11d54519c09e306b91ec8da',NULL,'[]',NULL,NULL,NULL,1.35945558547973632812e-01,0,0,0,0,0.0,0,1);
INSERT INTO "tasks" VALUES(2,'second','{"name": "second", "branch": "second", "prompt": "Do second.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 4, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as c45d56381',1.79860133825236535075e+09,1.79860130918829417235e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'c75744f73181','main','f83d7f1e6a084428a11d54519c09e306b91ec8da','8e9d92faad2e25ef4955368535cb80418776df75','/tmp/sandbox/app-second',1,1,1,22500,'1e778fc5-af53-4877-ba9e-c629eeb4f26e','/tmp/sandbox/scripts/1e778fc5-af53-4877-ba9e-c629eeb4f26e.jsonl','All good.',NULL,0,'c1d4a373e4f4fe3f6026e40d49baccdd4e70bd02',NULL,0,NULL,0,'c1d4a373e4f4fe3f6026e40d49baccdd4e70bd02','c45d5638124fd5addf4c0cab1c2416a472461dba',NULL,'[]',NULL,NULL,NULL,1.17676472663879394531e+00,0,0,0,0,0.0,0,0);
INSERT INTO "tasks" VALUES(3,'crashing','{"name": "crashing", "branch": "crashing", "prompt": "Do crashing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860131664104390143e+09,1.79860130918868374831e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'11d33273b33c','main','8e9d92faad2e25ef4955368535cb80418776df75','8e9d92faad2e25ef4955368535cb80418776df75','/tmp/sandbox/app-crashing',1,1,1,21047,'723cabbe-ada4-440d-b48f-0e246e0ce412','/tmp/sandbox/scripts/723cabbe-ada4-440d-b48f-0e246e0ce412.jsonl','All good.',NULL,0,'2cde49e6861352777ed12d0654558d43b7135e26',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.62991428375244140625e+00,0,0,0,0,1.79860131427984237676e+09,0,0);
INSERT INTO "tasks" VALUES(5,'landing','{"name": "landing", "branch": "landing", "prompt": "Do landing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','merging into main',1.79860138839231419559e+09,1.79860138487999439245e+09,'[]',0,NULL,0,NULL,'',3,'f704a86e5346','main','c45d5638124fd5addf4c0cab1c2416a472461dba','c45d5638124fd5addf4c0cab1c2416a472461dba','/tmp/sandbox/app-landing',1,1,1,29747,'fb7433d2-0e50-4050-a6a7-d1a6716d69cd','/tmp/sandbox/scripts/fb7433d2-0e50-4050-a6a7-d1a6716d69cd.jsonl','All good.',NULL,0,'4e18c2a4b7252d72744337ebaff0b8cc26fc3e68',NULL,0,'main',0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.8501377105712890625e-01,0,0,0,0,0.0,0,0);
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
INSERT INTO "sqlite_sequence" VALUES('tasks',5);
INSERT INTO "sqlite_sequence" VALUES('runs',16);
INSERT INTO "sqlite_sequence" VALUES('messages',5);
COMMIT;
