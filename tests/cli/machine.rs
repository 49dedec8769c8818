//! The machine's faults are never the student's.

use crate::support::{Desk, SUM_C, SUM_PY, needs, ran, skip};

#[test]
fn a_full_disk_is_not_a_compile_error_and_is_not_remembered() {
    needs!("gcc", "unshare");
    let desk = Desk::with_sum();
    let in_own_mounts = ["unshare", "-rm", "bash"];
    if desk.script(&in_own_mounts, "mkdir cache && mount -t tmpfs none cache").code != 0 {
        skip("this system lets no user mount a small disk");
        return;
    }
    desk.write("class/Ana.c", format!("{SUM_C}// hers\n"));
    // Each size runs out at another step: copying the source, compiling, linking.
    for room in [0, 4, 12, 24, 72] {
        let script = format!(
            "mount -t tmpfs -o size=4m none cache && export TMPDIR=$PWD/cache && rm -rf out
            gabarito check sum sum.c >/dev/null || exit
            head -c {room}K /dev/zero >cache/room; cat /dev/zero >cache/filler 2>/dev/null; rm cache/room
            gabarito grade sum class --out out; cp out/grades.csv full.csv
            rm cache/filler; gabarito grade sum class --out out"
        );
        desk.script(&in_own_mounts, &script).exits(0);
        let full = desk.read("full.csv");
        assert!(
            full.contains("Ana,not_judged,,") && full.contains("disk is full")
                || room > 0 && full.contains("Ana,accepted"),
            "{room}: {full}"
        );
        assert!(desk.read("out/grades.csv").contains("Ana,accepted,100"));
    }
}

#[test]
fn a_cache_that_lost_its_files_is_made_again() {
    needs!("gcc", "python3");
    let script = "for solution in sum.py sum.c; do
        gabarito check sum $solution && find cache -type f ! -name .manifest -delete && gabarito check sum $solution || exit
    done";
    Desk::with_sum().script(&["bash"], script).exits(0);
}

#[test]
fn a_cache_that_vanishes_mid_run_accuses_nobody() {
    needs!("python3");
    let desk = Desk::with_sum();
    for number in 2..30 {
        desk.write(&format!("sum/{number}.in"), format!("{number} 0\n"))
            .write(&format!("sum/{number}.ans"), format!("{number}\n"));
    }
    desk.write("p/main.py", format!("import time\ntime.sleep(0.05)\nimport helper\n{SUM_PY}"))
        .write("p/helper.py", "x = 1\n");
    let script = "gabarito check sum p --json & for _ in 1 2 3; do sleep 0.3; rm -rf cache 2>/dev/null; done; wait $!";
    let result = desk.script(&["bash"], script);
    assert!(result.code == 0 || result.code == 2 && result.stdout.contains("cache"), "{result:?}");
}

#[test]
fn a_shell_s_limit_is_lifted_or_named() {
    needs!("gcc", "node");
    let desk = Desk::with_sum();
    let deep = "int down(int n) { volatile char pad[64] = {0}; return n ? down(n - 1) + pad[0] : 0; }\n";
    desk.write("deep.c", deep.to_owned() + &SUM_C.replace("a + b", "a + b + down(500000)"))
        .write("sum.js", "console.log(3)");
    desk.script(&["bash"], "ulimit -Ss 8192; gabarito check sum deep.c").exits(0);
    // Root may lift even a hard limit.
    let hard = desk.script(&["bash"], "ulimit -s 8192; gabarito check sum deep.c");
    assert!(hard.code == 0 || hard.code == 2 && hard.stderr.contains("ulimit -s"), "{hard:?}");
    let node = desk.script(&["bash"], "ulimit -v 500000; gabarito check sum sum.js");
    assert!(node.code == 0 || node.code == 2 && node.stderr.contains("ulimit -v"), "{node:?}");
}

#[test]
fn a_missing_interpreter_is_named() {
    let desk = Desk::with_sum();
    desk.write("script", "#!/usr/bin/env no-such-language\nprint 3\n");
    ran(desk.program("chmod").args(["+x", "script"])).exits(0);
    desk.run("check sum script").exits(2).says("no-such-language");
}

#[test]
fn a_large_scratch_file_is_allowed() {
    needs!("python3");
    Desk::with_sum()
        .write("a.py", format!("open('t', 'wb').write(bytes(24 << 20))\n{SUM_PY}"))
        .run("check sum a.py")
        .exits(0);
}
