#!/bin/bash
# The HTML report in a browser. Each test adds a script that uses the page and says what it finds.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

tree() {
    heading
    echo event,e=1,name=loads
    region 0 a 1 1000 '' self=250
    region 1 b 1 "$1" in=0 self=400
    region 2 c 1 100 in=1
    region 3 "$(escaped '</script><img src=x onerror="document.title=1"><!--')" 1 "$2" in=0
    printf 'count,e=1,n=1,r=%s\n' 0,total=10,self=0 1,total=9,self=9 2,total=0,self=0 3,total=1,self=1
    printf '%s\n' bin,h=1,low=1,high=1,n=1 bin,h=1,low=4,high=4,n=2 histogram,h=1,e=0,bins=2,region=a
}

the_graph_zooms_the_table_sorts_and_names_stay_text() {
    tree 500 250 | forge >log
    quietly report --format html log
    lacks out '(href|src)=[^x]|https?:|@import|url\('
    browse '
        say("widths", width("a"), width("b"), width("c"));
        box("b").click();
        say("zoomed", width("b"), width("c"), all("#flame button").length);
        box("all").click();
        all("select")[0].value = "loads";
        all("select")[0].dispatchEvent(new Event("change"));
        say("loads", width("b"), width("c"), all("table").filter((table) => !table.hidden).length);
        const self = all("th").find((each) => each.textContent.trim() === "self");
        for (const turn of [1, 2]) {
            self.click();
            say("sorted", ...[...self.closest("table").tBodies[0].rows].map((row) => row.cells[self.cellIndex].textContent));
        }
        say("bars", ...all(".bars div").map((bar) => bar.offsetHeight));
        say("text", all("img").length, document.title, !!box("<" + "/script><img src=x onerror=\"document.title=1\"><" + "!--"));'
    diff said - <<'END'
widths 100 50 10
zoomed 100 20 4
loads 90 none 2
sorted 400 250 250 100
sorted 100 250 250 400
bars 45 90
text 0 cyclet report true
END
}

a_diff_is_red_where_it_rose_and_blue_where_it_fell() {
    tree 400 350 | forge >old
    tree 500 250 | forge >new
    gives 1 diff --format html --limit cycles=5% old new
    browse '
        for (const each of all("#flame button").slice(1)) {
            const [red, , blue] = each.style.backgroundColor.match(/\d+/g);
            say(each.textContent.length > 1 ? "d" : each.textContent, Math.sign(red - blue));
        }
        say(box("b").title);
        say("failed", ...all("tr.bad").map((row) => row.cells[0].textContent));'
    diff said - <<'END'
a 0
b 1
c 0
d -1
b: 500 cycles, 50.0%, self 400, 1 calls, +25.0% a call
failed a/b
END
}

samples_show_outside_regions_and_for_each_cpu() {
    one_sample one timer 16 5 | forge >log
    quietly report --format html log
    browse 'say(all("#flame button").map((each) => each.textContent).join(";"));'
    diff said - <<<'all;0x10'
    one_sample two timer 32 7 | forge >>log
    quietly report --merge --format html log
    browse 'say(all("option").map((each) => each.value).join(", "));'
    diff said - <<<'samples of timer on one, samples of timer on two'
}

run_all
