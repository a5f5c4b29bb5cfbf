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
INSERT INTO "events" VALUES(1,1.79860131056486058235e+09,'first','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(2,1.79860131056556653977e+09,'second','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(3,1.79860131060491108901e+09,'crashing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(4,1.79860131070042300223e+09,'first','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(5,1.79860131070111393925e+09,'second','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(6,1.79860131070134878156e+09,'crashing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(7,1.7986013118439230919e+09,'first','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(8,1.79860131195577406882e+09,'first','task:first','tool','echo first > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(9,1.7986013120475409031e+09,'first','task:first','reply','All good.
OUTCOME: done
LEARNING: Keep this one.','{"run": 2}');
INSERT INTO "events" VALUES(10,1.79860131204848790165e+09,'first','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(11,1.79860131215321207044e+09,'second','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(12,1.79860131215393733977e+09,'crashing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(13,1.7986013123127949238e+09,'second','task:second','tool','echo second > same','{"tool": "Bash"}');
INSERT INTO "events" VALUES(14,1.79860131234927201268e+09,'second','task:second','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(15,1.7986013123498466015e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(16,1.79860131393304586416e+09,'crashing','keeper','retry','the agent crashed (exit 3)','{}');
INSERT INTO "events" VALUES(17,1.79860131393331503868e+09,'crashing','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(18,1.7986013142633874416e+09,'first','keeper','message','Another task, `second`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do second.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(19,1.79860131426373982431e+09,'second','keeper','message','Another task, `first`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do first.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','{"note": true, "topic": "note"}');
INSERT INTO "events" VALUES(20,1.79860131569296455384e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(21,1.79860131593659925463e+09,'crashing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(22,1.7986013166975460052e+09,'crashing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(23,1.79860131679549717907e+09,'crashing','task:crashing','tool','echo ''- From a file.'' >> CLAUDE.md','{"tool": "Bash"}');
INSERT INTO "events" VALUES(24,1.79860131688177013399e+09,'crashing','task:crashing','reply','All good.
OUTCOME: done','{"run": 8}');
INSERT INTO "events" VALUES(25,1.79860131692042946819e+09,'crashing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(26,1.79860131831075048449e+09,'first','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(27,1.79860132063738489154e+09,'crashing','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(28,1.79860132207977747916e+09,NULL,'human','learning','collected from first: - Keep this one.','{}');
INSERT INTO "events" VALUES(29,1.79860132208003759383e+09,NULL,'human','learning','collected from crashing: - From a file.','{}');
INSERT INTO "events" VALUES(30,1.79860132704883360866e+09,'first','keeper','state','merged: merged into main as f9a9d85e7','{"state": "merged"}');
INSERT INTO "events" VALUES(31,1.79860133224273014071e+09,'second','keeper','rejected','merge round 1 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(32,1.7986013326549181938e+09,'second','keeper','message','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
','{"note": false, "topic": "feedback"}');
INSERT INTO "events" VALUES(33,1.79860133265580201143e+09,'second','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(34,1.79860133287689185144e+09,'second','keeper','delivered','feedback #3','{"message": 3}');
INSERT INTO "events" VALUES(35,1.79860133294462895396e+09,'second','keeper','delivered','note #2','{"message": 2}');
INSERT INTO "events" VALUES(36,1.79860133298209977151e+09,'second','task:second','tool','git merge --abort','{"tool": "Bash"}');
INSERT INTO "events" VALUES(37,1.7986013331557743549e+09,'second','task:second','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(38,1.79860133315698218344e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(39,1.79860133439773321154e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(40,1.79860133480109167102e+09,'second','keeper','rejected','merge round 2 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(41,1.79860133539225792889e+09,'second','keeper','message','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
','{"note": false, "topic": "feedback"}');
INSERT INTO "events" VALUES(42,1.79860133539362597463e+09,'second','keeper','state','working: has a new message','{"state": "working"}');
INSERT INTO "events" VALUES(43,1.7986013357538855076e+09,'second','keeper','delivered','feedback #4','{"message": 4}');
INSERT INTO "events" VALUES(44,1.79860133586530017858e+09,'second','task:second','tool','git merge --abort','{"tool": "Bash"}');
INSERT INTO "events" VALUES(45,1.7986013360062394142e+09,'second','task:second','reply','All good.
OUTCOME: done','{"run": 3}');
INSERT INTO "events" VALUES(46,1.79860133601862955086e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(47,1.7986013369388210774e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(48,1.79860133727434086804e+09,'second','keeper','rejected','merge round 3 of 4: conflicts in same','{}');
INSERT INTO "events" VALUES(49,1.79860133752620124812e+09,'second','keeper','redone','starts over on main; its earlier work is refs/supervisor/redone/2/19b20a98b','{}');
INSERT INTO "events" VALUES(50,1.79860133760331296921e+09,'second','keeper','message','Earlier work on this task could not be merged into `main`, so you are starting over on the newest `main`. Do the task so that it works together with what has landed, and undo none of that. The earlier work is there to read, not to merge: `git log -p main..refs/supervisor/redone/2/19b20a98b`.

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','{"note": false, "topic": "feedback"}');
INSERT INTO "events" VALUES(51,1.7986013376041014195e+09,'second','keeper','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(52,1.79860133827231216435e+09,'second','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(53,1798601338.66086,'second','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(54,1.79860133870567083362e+09,'second','keeper','delivered','feedback #5','{"message": 5}');
INSERT INTO "events" VALUES(55,1.79860133878863120079e+09,'second','task:second','tool','echo x > other','{"tool": "Bash"}');
INSERT INTO "events" VALUES(56,1.79860133879965162278e+09,'second','task:second','reply','All good.
OUTCOME: done','{"run": 12}');
INSERT INTO "events" VALUES(57,1.79860133880054903028e+09,'second','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(58,1.79860134054862904544e+09,'second','keeper','state','done: All good.','{"state": "done"}');
INSERT INTO "events" VALUES(59,1.79860134195244860647e+09,'second','keeper','state','merged: merged into main as 95d23c83a','{"state": "merged"}');
INSERT INTO "events" VALUES(60,1.79860135065488672251e+09,'first','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(61,1.7986013603442714214e+09,'crashing','human','cleaned','cleaned by force','{"snapshot": 1, "too_large": {}}');
INSERT INTO "events" VALUES(62,1.79860136548686361311e+09,'crashing','human','restored','restored','{}');
INSERT INTO "events" VALUES(63,1.79860137028024101254e+09,'idea','human','state','draft: on the board, and not started','{"state": "draft"}');
INSERT INTO "events" VALUES(64,1.79860137673688077922e+09,'idea','human','updated','it was edited','{}');
INSERT INTO "events" VALUES(65,1.79860138164774680134e+09,'idea','human','dropped','deleted','{}');
INSERT INTO "events" VALUES(66,1.79860138753995108602e+09,'landing','human','state','queued: ready','{"state": "queued"}');
INSERT INTO "events" VALUES(67,1.7986013875983381271e+09,'landing','keeper','state','starting: preparing its worktree','{"state": "starting"}');
INSERT INTO "events" VALUES(68,1.79860138847727012633e+09,'landing','keeper','state','working: reading its task','{"state": "working"}');
INSERT INTO "events" VALUES(69,1.79860138865437030799e+09,'landing','task:landing','tool','echo x > last','{"tool": "Bash"}');
INSERT INTO "events" VALUES(70,1.79860138865609240537e+09,'landing','task:landing','reply','All good.
OUTCOME: done
LEARNING: Not collected yet.','{"run": 15}');
INSERT INTO "events" VALUES(71,1.79860138865663695337e+09,'landing','keeper','state','checking: at its gates','{"state": "checking"}');
INSERT INTO "events" VALUES(72,1.79860139057792735098e+09,'landing','keeper','state','done: All good.','{"state": "done"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value JSON NOT NULL);
INSERT INTO "facts" VALUES('identity','["1743ed93dcfd8263"]');
INSERT INTO "facts" VALUES('templates','[{".claude/CLAUDE.md": "5e0c7c78712c930459b29dbefa6af280542f2548b73f9000123c6aba713aa76d", ".claude/settings.json": "a86f1af49ac888198e8485c068c27fdc934dd56f1aa6572a9c5ec4de2252f197", ".claude/agents/_example-agent.md": "0c92eb4f061e9f499fdb05e899e6a789147ca384490be4981648d5004bb38b97", ".claude/agents/debugger.md": "c4f55868bae527af9cb4e16678ba808ed2ef77c86d9545f5d80932095bebee9b", ".claude/agents/reviewer.md": "28188a05b1222607a17b97ec704b01eb6365d089afe3ce9bde26bc2099a9c8eb", ".claude/agents/test-writer.md": "cf16e38cb202963ef987e39c09bc20be0eee5d06df46d502ada411bc0e034353", ".claude/commands/diagram.md": "4eb39f486bc26e498f7573aa203d13ba37dfbb111c828f1e1266e8fe6ec29d3f", ".claude/commands/explain.md": "ad03ece3353cb7082642e3d5cc50686e5b3b03011d8fa339ac8c3967843acc98", ".claude/commands/learn.md": "e36c5bf79dc5e9c441f8f45375dcb3498c424ca5866c45baae94981a1d29fbd8", ".claude/commands/techdebt.md": "d000cc56f348aacfe18fab6be259513cbb13c1927a98d0ab091f79b9d713349a", "tasks.conf": "23d184470f1e60a5c635704b5fc365323eaaf37b53e8c0350b0b52d7fd08e355", ".supervisor.conf": "280e5fca4501fadf2d085ceb1bb461c418a8fa32b570f71f5eaf8f320e4803f4"}]');
INSERT INTO "facts" VALUES('ignored_by_init','[["tasks.conf"]]');
INSERT INTO "facts" VALUES('settings_files','[{"tasks.conf": "1798601305186060687 240", ".supervisor.conf": "1798601304292903009 222"}]');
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
INSERT INTO "facts" VALUES('unclear_reply:1','[null]');
INSERT INTO "facts" VALUES('owners_files:1','[{}]');
INSERT INTO "facts" VALUES('warned 1 2','[true]');
INSERT INTO "facts" VALUES('hand_in:1','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:1','["6f66e13c24ae5aab792f031e7ed6450e9cd88f52"]');
INSERT INTO "facts" VALUES('weakened_tests:1','[[]]');
INSERT INTO "facts" VALUES('restarts:3','[0]');
INSERT INTO "facts" VALUES('unclear_reply:3','[null]');
INSERT INTO "facts" VALUES('owners_files:3','[{}]');
INSERT INTO "facts" VALUES('changed_by_check:1','[[]]');
INSERT INTO "facts" VALUES('litter:1','[{"report.xml": 1798601316289676545}]');
INSERT INTO "facts" VALUES('plan_only:1','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:1','[false]');
INSERT INTO "facts" VALUES('hand_in:3','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:3','["aa1bc0be531c3fd8b7f671771151028a3c9c6545"]');
INSERT INTO "facts" VALUES('weakened_tests:3','[[]]');
INSERT INTO "facts" VALUES('plan_only:3','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:3','[false]');
INSERT INTO "facts" VALUES('memory_held','[["\n<!-- every agent reads this file before it starts. keep it short, and to what the code does not show. -->", "\n<!-- one bullet for each lesson. `collect-learnings` brings the agents'' lessons here. -->", "\n<!-- the choices that a newcomer would get wrong: naming, error handling, test layout, commit style. -->", "\n<!-- what the project does, where its main parts are, and the exact commands to build, test and lint it. -->", "\nbe brief", "\nother agents may be working on this repository at the same time. stay in your own worktree and on your own branch, and keep to your task: mention other problems that you find instead of fixing them", "\nread the surrounding code before you change it, and follow its patterns. run the tests that cover your change before you call it done, and say plainly what you could not check", "\nwhen you are corrected, or lose time to something that the next agent would also trip over, add one bullet under known pitfalls in `.claude/claude.md`. say what to do and why, so that it makes sense to someone who never saw your task. leave out progress notes, secrets and what is already there", "<!-- every agent reads this file before it starts. keep it short, and to what the code does not show. -->", "<!-- one bullet for each lesson. `collect-learnings` brings the agents'' lessons here. -->", "<!-- the choices that a newcomer would get wrong: naming, error handling, test layout, commit style. -->", "<!-- what the project does, where its main parts are, and the exact commands to build, test and lint it. -->", "be brief", "other agents may be working on this repository at the same time. stay in your own worktree and on your own branch, and keep to your task: mention other problems that you find instead of fixing them", "read the surrounding code before you change it, and follow its patterns. run the tests that cover your change before you call it done, and say plainly what you could not check", "when you are corrected, or lose time to something that the next agent would also trip over, add one bullet under known pitfalls in `.claude/claude.md`. say what to do and why, so that it makes sense to someone who never saw your task. leave out progress notes, secrets and what is already there"]]');
INSERT INTO "facts" VALUES('restarts:1','[0]');
INSERT INTO "facts" VALUES('landing:1:6f66e13c24ae5aab792f031e7ed6450e9cd88f52','[["f9a9d85e7b286efdfc2160997873af3c74f44e92"]]');
INSERT INTO "facts" VALUES('made_on:f9a9d85e7b286efdfc2160997873af3c74f44e92:1','["721c3826209557695de74ea0ca09202f7a21c150"]');
INSERT INTO "facts" VALUES('merge_request:1','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:1','[false]');
INSERT INTO "facts" VALUES('landed_on:1','["main"]');
INSERT INTO "facts" VALUES('first_base:2','["326c12c5b3fd827286862492131526c5ace7e0a6"]');
INSERT INTO "facts" VALUES('restarts:2','[0]');
INSERT INTO "facts" VALUES('unclear_reply:2','[null]');
INSERT INTO "facts" VALUES('owners_files:2','[{}]');
INSERT INTO "facts" VALUES('hand_in:2','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:2','["ab679c8dcf8e693c006348d87dfd5d6f570017bb"]');
INSERT INTO "facts" VALUES('weakened_tests:2','[[]]');
INSERT INTO "facts" VALUES('plan_only:2','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:2','[false]');
INSERT INTO "facts" VALUES('landing:2:ab679c8dcf8e693c006348d87dfd5d6f570017bb','[["95d23c83aae721ae3e77104461416a82506a871f"]]');
INSERT INTO "facts" VALUES('made_on:95d23c83aae721ae3e77104461416a82506a871f:2','["f9a9d85e7b286efdfc2160997873af3c74f44e92"]');
INSERT INTO "facts" VALUES('merge_request:2','[{"message": null, "take": [], "push": null}]');
INSERT INTO "facts" VALUES('undone:2','[false]');
INSERT INTO "facts" VALUES('landed_on:2','["main"]');
INSERT INTO "facts" VALUES('removal:1','[{"step": "removed", "number": 1, "tip": "6f66e13c24ae5aab792f031e7ed6450e9cd88f52", "entry": "app-first", "too_large": {}, "forced": true}]');
INSERT INTO "facts" VALUES('removal:3','[null]');
INSERT INTO "facts" VALUES('setup_is_due:3','[false]');
INSERT INTO "facts" VALUES('root','["/tmp/sandbox/app"]');
INSERT INTO "facts" VALUES('sources:5','[{"model": "tasks.conf", "merge": "add"}]');
INSERT INTO "facts" VALUES('trusted','[true]');
INSERT INTO "facts" VALUES('lesson_sources','[["landing"]]');
INSERT INTO "facts" VALUES('restarts:5','[0]');
INSERT INTO "facts" VALUES('unclear_reply:5','[null]');
INSERT INTO "facts" VALUES('spool','[["15.19976.json 1798601388549896513", "15.19993.json 1798601388593712904", "15.20004.json 1798601388628854696"]]');
INSERT INTO "facts" VALUES('owners_files:5','[{}]');
INSERT INTO "facts" VALUES('hand_in:5','[{"resumed": null}]');
INSERT INTO "facts" VALUES('handed_in:5','["8bb64230ed1fcaa708d8bb538f5e41ceafa379c8"]');
INSERT INTO "facts" VALUES('weakened_tests:5','[[]]');
INSERT INTO "facts" VALUES('plan_only:5','[false]');
INSERT INTO "facts" VALUES('sync_conflicts:5','[false]');
INSERT INTO "facts" VALUES('landing:5:8bb64230ed1fcaa708d8bb538f5e41ceafa379c8','[["ce21c5626b3a3276e33ad4f6225bdd16cc7fd74f"]]');
INSERT INTO "facts" VALUES('made_on:ce21c5626b3a3276e33ad4f6225bdd16cc7fd74f:5','["95d23c83aae721ae3e77104461416a82506a871f"]');
INSERT INTO "facts" VALUES('advancing:/tmp/sandbox/app','[{"old": "95d23c83aae721ae3e77104461416a82506a871f", "new": "ce21c5626b3a3276e33ad4f6225bdd16cc7fd74f", "free": {"last": "A"}}]');
INSERT INTO "facts" VALUES('tips_seen','[{"2 95d23c83aae721ae3e77104461416a82506a871f": "ce21c5626b3a3276e33ad4f6225bdd16cc7fd74f"}]');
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
INSERT INTO "messages" VALUES(1,1.79860131426354432106e+09,1,'keeper','agent','note','Another task, `second`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do second.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','closed',1,NULL,0,NULL,'','{}');
INSERT INTO "messages" VALUES(2,1.79860131426383042336e+09,2,'keeper','agent','note','Another task, `first`, is changing some of the same files as you, in its own worktree:

- same

Its job, which is not yours: Do first.

Go on with your own task. Both branches will be merged, so keep your edits to these files small, do not reformat or move code in them without need, and leave the other worktree alone. This needs no reply.','closed',1,NULL,0,NULL,'All good.
OUTCOME: done','{"run": 3, "way": "hook", "at": 1798601314.375807, "tries": 1}');
INSERT INTO "messages" VALUES(3,1.79860133265532803536e+09,2,'keeper','agent','feedback','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798601332.7897966, "tries": 1}');
INSERT INTO "messages" VALUES(4,1.79860133539283657076e+09,2,'keeper','agent','feedback','Your work could not land on `main`, which has moved on. `main` has now been merged into your worktree, and that merge waits for you to finish and commit it. Then give your outcome again.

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
','closed',1,NULL,0,NULL,'','{"run": 3, "way": "paste", "at": 1798601335.6604357, "tries": 1}');
INSERT INTO "messages" VALUES(5,1798601337.60351,2,'keeper','agent','feedback','Earlier work on this task could not be merged into `main`, so you are starting over on the newest `main`. Do the task so that it works together with what has landed, and undo none of that. The earlier work is there to read, not to merge: `git log -p main..refs/supervisor/redone/2/19b20a98b`.

The work that landed meanwhile:

<task name=''first''>
Do first.
</task>

These files conflict: same
','closed',1,NULL,0,NULL,'','{"run": 12, "way": "stdin", "at": 1798601338.3454936, "tries": 1}');
CREATE TABLE meters (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        name TEXT NOT NULL,
        reading JSON NOT NULL,
        PRIMARY KEY (task_id, name)
    );
INSERT INTO "meters" VALUES(1,'/tmp/sandbox/scripts/0ac3f08f-a572-4e09-a9e4-32fcea61bec9.jsonl','[112]');
INSERT INTO "meters" VALUES(3,'/tmp/sandbox/scripts/3c55e579-2ba1-4979-9619-54aaf7a2ea50.jsonl','[492]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/3528e789-00d8-433e-a030-9822aa5358ee.jsonl','[4093]');
INSERT INTO "meters" VALUES(2,'/tmp/sandbox/scripts/677c8ff0-5ca3-4677-9056-6f6c68d04ffc.jsonl','[520]');
INSERT INTO "meters" VALUES(5,'/tmp/sandbox/scripts/73e4b8b5-8ad9-4d17-9f1a-1271dbee2130.jsonl','[116]');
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
INSERT INTO "runs" VALUES(1,1,'setup',1.79860131100955033299e+09,1,'33be1fed19cc','claude',NULL,NULL,0,0,'1798601310.7004035 fdfc4c8d',9873,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131121693730352e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(2,1,'agent',1.7986013113569114208e+09,0,'33be1fed19cc','claude','sonnet',NULL,0,0,'',9926,'/tmp/sandbox/tmux-0/default',9919,'%0',1.79860131204674124718e+09,0,'[]',NULL,'/tmp/sandbox/scripts/0ac3f08f-a572-4e09-a9e4-32fcea61bec9.jsonl',1,0,1.79860134636288213731e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(3,2,'agent',1.79860131137085747722e+09,0,'33be1fed19cc','claude','sonnet',NULL,0,0,'',9930,'/tmp/sandbox/tmux-0/default',9919,'%1',1.7986013360055992603e+09,0,'[]',NULL,'/tmp/sandbox/scripts/3528e789-00d8-433e-a030-9822aa5358ee.jsonl',1,0,1.79860133824877834319e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(4,3,'agent',1.79860131137173700328e+09,0,'33be1fed19cc','claude','sonnet',NULL,0,0,'',9933,'/tmp/sandbox/tmux-0/default',9919,'%2',1.79860131231185030936e+09,0,'[]',NULL,'/tmp/sandbox/scripts/3c55e579-2ba1-4979-9619-54aaf7a2ea50.jsonl',0,0,1.79860131393251156811e+09,3,0,'',NULL);
INSERT INTO "runs" VALUES(5,1,'commit',1.79860131287881183626e+09,1,'33be1fed19cc','claude',NULL,NULL,0,0,'d6166118',10088,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131454655432703e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(6,2,'commit',1.79860131326460862162e+09,1,'33be1fed19cc','claude',NULL,NULL,0,0,'45c43bec',10119,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131463412475589e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(7,1,'check',1.79860131605565977093e+09,1,'33be1fed19cc','claude',NULL,NULL,0,0,'6f66e13c24ae5aab792f031e7ed6450e9cd88f52 756bc347',10442,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131757985162734e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(8,3,'agent',1.79860131613352465626e+09,0,'33be1fed19cc','claude','sonnet',NULL,0,0,'',10457,'/tmp/sandbox/tmux-0/default',9919,'%3',1.79860131688138651841e+09,0,'[]',NULL,'/tmp/sandbox/scripts/3c55e579-2ba1-4979-9619-54aaf7a2ea50.jsonl',1,0,1.79860135700152420999e+09,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(9,3,'commit',1.79860131777821159355e+09,1,'33be1fed19cc','claude',NULL,NULL,0,0,'5e71d3ee',10658,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860131985067772872e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(10,1,'setup',1.79860132545102691646e+09,1,'de064c6ea467','claude',NULL,NULL,0,0,'merge bf28cd64 64e1fe2a',11651,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860132559906625744e+09,0,1,'true: passed',NULL);
INSERT INTO "runs" VALUES(11,1,'merge',1.79860132611116433146e+09,1,'de064c6ea467','claude',NULL,NULL,0,0,'merge bf28cd64 a7095d35',11685,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860132682164692878e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(12,2,'agent',1.79860133834511303906e+09,0,'ba7cded83d95','claude','sonnet',NULL,0,0,'',13206,'/tmp/sandbox/tmux-0/default',9919,'%4',1.79860133879912066461e+09,0,'[]',NULL,'/tmp/sandbox/scripts/677c8ff0-5ca3-4677-9056-6f6c68d04ffc.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(13,2,'commit',1.79860133915022850034e+09,1,'ba7cded83d95','claude',NULL,NULL,0,0,'e5830abf',13324,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.7986013399904327392e+09,0,1,'committing what was left uncommitted: passed',NULL);
INSERT INTO "runs" VALUES(14,2,'merge',1.79860134104020118715e+09,1,'ba7cded83d95','claude',NULL,NULL,0,0,'merge bf28cd64 5119f3bd',13572,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860134159238386152e+09,0,1,'touch report.xml: passed',NULL);
INSERT INTO "runs" VALUES(15,5,'agent',1.7986013879270946979e+09,0,'0748e3fe5481','claude','sonnet',NULL,0,0,'',19864,'/tmp/sandbox/tmux-0/default',9919,'%5',1.79860138865571165082e+09,0,'[]',NULL,'/tmp/sandbox/scripts/73e4b8b5-8ad9-4d17-9f1a-1271dbee2130.jsonl',0,0,NULL,NULL,0,'',NULL);
INSERT INTO "runs" VALUES(16,5,'commit',1.79860138914272975926e+09,1,'0748e3fe5481','claude',NULL,NULL,0,0,'1eb31a20',20118,NULL,NULL,NULL,NULL,0,'[]',NULL,NULL,0,0,1.79860138995379376406e+09,0,1,'committing what was left uncommitted: passed',NULL);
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
INSERT INTO "tasks" VALUES(1,'first','{"name": "first", "branch": "first", "prompt": "Do first.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": "true", "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": "touch report.xml", "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as f9a9d85e7',1.79860132704881715772e+09,1.79860131056270813941e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',0,'de064c6ea467','main','326c12c5b3fd827286862492131526c5ace7e0a6','326c12c5b3fd827286862492131526c5ace7e0a6','/tmp/sandbox/app-first',1,1,1,26372,'0ac3f08f-a572-4e09-a9e4-32fcea61bec9','/tmp/sandbox/scripts/0ac3f08f-a572-4e09-a9e4-32fcea61bec9.jsonl','All good.',NULL,0,'6f66e13c24ae5aab792f031e7ed6450e9cd88f52',NULL,0,NULL,0,'6f66e13c24ae5aab792f031e7ed6450e9cd88f52','f9a9d85e7b286efdfc2160997873af3c74f44e92',NULL,'[]',NULL,NULL,NULL,2.04568386077880859375e-01,0,0,0,0,0.0,0,1,NULL);
INSERT INTO "tasks" VALUES(2,'second','{"name": "second", "branch": "second", "prompt": "Do second.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 4, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','merged','merged into main as 95d23c83a',1.79860134195243549348e+09,1.7986013105653805733e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',1,'ba7cded83d95','main','f9a9d85e7b286efdfc2160997873af3c74f44e92','326c12c5b3fd827286862492131526c5ace7e0a6','/tmp/sandbox/app-second',1,1,1,28972,'677c8ff0-5ca3-4677-9056-6f6c68d04ffc','/tmp/sandbox/scripts/677c8ff0-5ca3-4677-9056-6f6c68d04ffc.jsonl','All good.',NULL,0,'ab679c8dcf8e693c006348d87dfd5d6f570017bb',NULL,0,NULL,0,'ab679c8dcf8e693c006348d87dfd5d6f570017bb','95d23c83aae721ae3e77104461416a82506a871f',NULL,'[]',NULL,NULL,NULL,1.46251010894775390625e+00,0,0,0,0,0.0,0,0,NULL);
INSERT INTO "tasks" VALUES(3,'crashing','{"name": "crashing", "branch": "crashing", "prompt": "Do crashing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "manual", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','All good.',1.79860132063737344744e+09,1.79860131056583142285e+09,'[]',0,NULL,0,NULL,'/tmp/sandbox/app/tasks.conf',2,'33be1fed19cc','main','326c12c5b3fd827286862492131526c5ace7e0a6','326c12c5b3fd827286862492131526c5ace7e0a6','/tmp/sandbox/app-crashing',1,1,1,20886,'3c55e579-2ba1-4979-9619-54aaf7a2ea50','/tmp/sandbox/scripts/3c55e579-2ba1-4979-9619-54aaf7a2ea50.jsonl','All good.',NULL,0,'aa1bc0be531c3fd8b7f671771151028a3c9c6545',NULL,0,NULL,0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,2.00225543975830078125e+00,0,0,0,0,1.79860131593316197396e+09,0,0,NULL);
INSERT INTO "tasks" VALUES(5,'landing','{"name": "landing", "branch": "landing", "prompt": "Do landing.", "model": "sonnet", "effort": null, "runtime": "claude", "mode": "normal", "permissions": "acceptEdits", "allow": [], "sandbox": false, "sandbox_write": [], "sandbox_hosts": [], "headless": false, "base": null, "folder": null, "setup": null, "after": [], "parent": null, "priority": 3, "context": null, "role": null, "delegate": [], "files": [], "protect": [], "needs": [], "produces": [], "check": null, "check_timeout": 1800.0, "review": [], "review_model": null, "review_effort": null, "review_runtime": null, "approve": false, "rounds": 3, "merge": "auto", "follow": false, "attempts": 1, "budget": null, "timeout": null, "retries": 2, "every": null, "on": null, "max_per_hour": null, "watch": [], "max_interruptions": null, "screen": null}','done','merging into main',1.79860139057791638375e+09,1.79860138751845049856e+09,'[]',0,NULL,0,NULL,'',3,'0748e3fe5481','main','95d23c83aae721ae3e77104461416a82506a871f','95d23c83aae721ae3e77104461416a82506a871f','/tmp/sandbox/app-landing',1,1,1,25782,'73e4b8b5-8ad9-4d17-9f1a-1271dbee2130','/tmp/sandbox/scripts/73e4b8b5-8ad9-4d17-9f1a-1271dbee2130.jsonl','All good.',NULL,0,'8bb64230ed1fcaa708d8bb538f5e41ceafa379c8',NULL,0,'main',0,NULL,NULL,NULL,'[]',NULL,NULL,NULL,1.7936992645263671875e-01,0,0,0,0,0.0,0,0,NULL);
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
