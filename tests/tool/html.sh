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
        say("loads", width("b"), width("c"));
        for (const turn of [1, 2]) {
            column("self").heading.click();
            say("sorted", ...column("self"));
        }
        const [one, two] = all("#histograms rect").map((bar) => bar.getAttribute("height"));
        say("bars", two / one);
        say("text", all("img").length, document.title, !!box("<" + "/script><img src=x onerror=\"document.title=1\"><" + "!--"));'
    diff said - <<'END'
widths 100 50 10
zoomed 100 20 4
loads 90 none
sorted 400 250 250 100
sorted 100 250 250 400
bars 2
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
b: 500 cycles, 50.0% of the graph, self 400, 1 call, +25.0% a call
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

# 95,000 cycles at 50 MHz are 1.9 ms.
one_table_has_cycles_or_time_and_no_rows_of_zeroes() {
    {
        heading mor1kx,hz=50000000
        region 0 frame 100 12000000 '' self=2500000
        region 1 fft 100 9500000 in=0
        region 2 nothing 5 0
        region 3 doubted 5 0 '' flags=8
    } | forge >log
    quietly report --format html log
    browse '
        say(column("region").join(";"), "|", ...column("total"), "|", ...column("mean"));
        say(column("share").heading.lastChild.textContent, ...column("share").slice(0, 2));
        press("time");
        press("Show zeroes");
        say(column("region").join(";"), "|", column("mean").slice(0, 2).join(";"));'
    diff said - <<'END'
frame;fft;doubted wrapped | 12,000,000 9,500,000 0 | 120,000 95,000 0
of all cycles in regions 100.0% 79.2%
frame;fft;nothing;doubted wrapped | 2.40 ms;1.90 ms
END
}

the_summary_comes_first_and_has_each_doubt_with_its_remedy() {
    { heading && region 0 small 1 100 && region 1 large 2 300 '' flags=8; } | forge >log
    quietly report --format html log
    browse '
        say(...all("main > section").map((section) => section.id));
        say(all(".answer")[0].textContent);
        say(...all("#doubts li").map((item) => item.textContent.split(":")[0]));'
    diff said - <<'END'
words doubts regions graph
The costliest region is large: its own code has 75.0% of all cycles in regions, in 2 calls. wrapped
Where Remedy
END
}

many_deadlines_fold_away_behind_the_latest() {
    {
        heading
        for n in 1 2 3 4 5 6; do
            echo "deadline,us=25,region=job$n"
            region $n job$n 1 ${n}0
            echo "worst,r=$n,total=${n}0,hz=1000000,misses=$((n > 2)),call=1,at=100,own=${n}0"
        done
    } | forge >log
    quietly report --format html log
    browse 'say(...all("#words > .answer").map((answer) => answer.textContent.split(" ")[0]));
        say(all("#words summary")[0].textContent);'
    diff said - <<<$'job6 job5 job4\nMore deadlines: 1 missed, 2 met'
}

counts_above_what_a_double_holds_keep_every_digit() {
    { heading && region 0 long 1 9007199254740993; } | forge >log
    quietly report --format html log
    browse 'say(...column("total"));'
    diff said - <<<9,007,199,254,740,993
}

the_last_of_100000_regions_can_be_found_and_few_are_laid_out() {
    {
        heading
        awk 'BEGIN { for (r = 1; r <= 100000; r++) {
            print "region,r=" r ",c=0,calls=1,name=f" r
            print "count,r=" r ",e=0,n=1,total=" r ",self=" r ",min=" r ",max=" r ",last=" r } }'
    } | forge >log
    quietly report --format html log
    browse '
        say(all("*").length < 10000, all("#regions .caption")[0].textContent);
        column("total").heading.click();
        say(column("region")[0]);
        all("input")[0].value = "F99999";
        all("input")[0].oninput();
        say(...column("total"));'
    diff said - <<'END'
true 200 of 100,000 rows. Show more
f100000
99,999
END
}

a_dump_of_the_first_release_has_every_section_but_the_timeline() {
    quietly report --format html --elf "$here"/release-0.1.0/{program.elf,console.log}
    browse 'say(...all("main > section").map((section) => section.id));
        say(...all("#hottest small").map((each) => each.textContent + ";"));'
    diff said - <<'END'
words doubts regions histograms graph hottest tasks
of all samples; of all samples; of all cycles in regions;
END
}

run_all
