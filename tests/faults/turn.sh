# One turn of an agent: it repairs its earlier mistakes, does a piece of work, and makes the mistake $1.
# It may be killed or fail at any line, and is then run again. What it has made is listed in its HOME.

task=$SUPERVISOR_TASK
id=$task-$$
git_dir=$(git rev-parse --git-dir)
common=$(git rev-parse --git-common-dir)

commit() {
    git add -A
    git commit -q --allow-empty -m "$id"
    git rev-parse HEAD >> ~/agents-commits
}

# Git's message for a lock that a killed git has left says to delete it.
remove_old_locks() {
    for lock in "$git_dir"/*.lock "$common/refs/heads/$task.lock" "$common/packed-refs.lock"; do
        find "$lock" -mmin +0.1 -delete 2> /dev/null || true
    done
}
trap '[ $? = 0 ] || remove_old_locks' EXIT

# Runs `git merge` with origin/main. The note lets `repair` throw away a merge that was cut short.
merge() {
    commit
    touch ~/"$task.merging"
    git merge -q --no-ff "$@" origin/main || test -n "$(git ls-files --unmerged)"
    rm ~/"$task.merging"
}

repair() {
    if [ -e ~/"$task.merging" ]; then
        git reset -q --hard
        git clean -fdq
        rm ~/"$task.merging"
    fi
    rm -rf "$git_dir/rebase-merge"
    if [ "$(git branch --show-current)" != "$task" ]; then
        git checkout -q -B "$task"
    fi
    if [ "$(git log -1 --format=%s)" = "Keep ours" ]; then
        git reset -q --hard HEAD^
    fi
    for file in $(git diff --name-only --diff-filter=U); do
        sed -i '/^[<=>]\{7\}/d' "$file"
        git add "$file"
        echo "$task $file" >> ~/conflicts
    done
    if [ -e "$git_dir/MERGE_HEAD" ]; then
        commit
    fi
    rm -rf node_modules ./*.log work/*.unfit
}

# A piece of work is two files, and the check fails while one is alone. Every other piece is committed.
work() {
    mkdir -p work
    echo "$id" > "work/$id.a"
    echo "work/$id.a" >> ~/files
    sleep 0.3
    for a in work/*.a; do
        [ -e "${a%a}b" ] || cp "$a" "${a%a}b"
    done
    if [ $(($$ % 2)) = 0 ]; then
        commit
    fi
}

mistake_none() { :; }

# agent.py leaves the line out.
mistake_no_outcome() { :; }

mistake_failing_check() {
    echo "$id" > "work/$id-more.a"
    echo "work/$id-more.a" >> ~/files
}

mistake_failing_once_merged() {
    touch "work/$id.unfit"
}

# Others add their lines at the same place.
mistake_conflict() {
    sed -i "\$a $id" list
    echo "$id" >> ~/lines
}

mistake_other_branch() {
    git switch -q -c "side-$id"
    commit
}

mistake_detached_head() {
    git switch -q --detach
    commit
}

mistake_unfinished_rebase() {
    commit
    GIT_SEQUENCE_EDITOR='echo break >' git rebase -q -i HEAD
}

mistake_unfinished_merge() {
    merge --no-commit
}

mistake_unresolved_conflict() {
    mistake_conflict
    merge --no-commit
}

mistake_undoing_others_work() {
    merge -s ours -m "Keep ours"
}

mistake_background_process() {
    setsid sleep 3600 > /dev/null 2>&1 &
}

mistake_debris() {
    mkdir -p "node_modules/$id"
    touch "node_modules/$id/index.js" "$id.log"
}

repair
work
"mistake_$1"
