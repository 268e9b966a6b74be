"""Uses the report in Chromium as a reader would, with mouse, finger and keyboard.

Usage: python3 -m unittest discover tests/browser
Needs chromium and chromedriver on PATH, and a debug build or the command's path in QUEENFLOW.
"""

import json
import random
from decimal import Decimal

from browser import DESK, ENTER, LEFT, PHONE, RIGHT, SHIFT, BrowserTest, queenflow

BOARD = ["--case", "1", "data/sample.txt"]
SHIPPING = ["data/shipping.csv", "--supplies", "data/shipping-supplies.csv"]
HUB = ["data/shipping.csv", "--supplies", "data/shipping-hub.csv"]


def depot(number):
    return f"Northern Regional Distribution Centre, loading bay {number}"


class Report(BrowserTest):
    def long_names(self):
        """300 arcs among 60 nodes, whose names differ only at their ends."""
        rng = random.Random(1)
        ends = [(node, node + 1) for node in range(59)] + [rng.sample(range(60), 2) for _ in range(241)]
        rows = [f'"{depot(tail)}","{depot(head)}",{rng.randint(5, 40)},{rng.randint(1, 20)}' for tail, head in ends]
        return [self.save("bays.csv", ["from,to,capacity,cost", *rows]), "--source", depot(0), "--sink", depot(59)]

    def students(self, places):
        rng = random.Random(2)
        projects = [f"Project {letter}" for letter in "ABCDEFGHIJKL"]
        wishes = [",".join([f"S{number}", *rng.sample(projects, 3)]) for number in range(1, 121)]
        quotas = self.save("places.csv", ["project,capacity", *(f"{project},{places}" for project in projects)])
        return [self.save("wishes.csv", ["student,choice 1,choice 2,choice 3", *wishes]), "--quotas", quotas]

    def star(self, leaves):
        """Every arc carries flow."""
        rows = [row for leaf in range(leaves) for row in (f"s,n{leaf},{leaf % 97 + 1},0.1", f"n{leaf},t,inf,{leaf % 7}")]
        return [self.save("star.csv", ["from,to,capacity,cost", *rows]), "--source", "s", "--sink", "t"]

    def assert_adds_up(self, section, objective):
        cells = self.visible(f"{section} :is(tbody tr, .rest) td:last-child")
        self.assertEqual(sum(map(Decimal, cells)), Decimal(objective))
        self.assertEqual(self.visible(f"{section} .total td"), [objective])

    def stressed(self):
        """The path in the network's picture, numbered as the trace numbers it."""
        arcs = [self.visible(f".network .arc.{look}", "dataset.arc") for look in ("next", "undo")]
        return sorted([int(arc) for arc in arcs[0]] + [-int(arc) for arc in arcs[1]])

    def step(self):
        self.settle()
        return self.visible("#story")[0].split(":")[0]

    def follow(self, arguments, advance):
        steps = [json.loads(line) for line in queenflow("trace", "--json", *arguments).splitlines()]
        answer = self.visible(".network .arc", "outerHTML.replace(/style=.*?>/, '')")
        self.click("[data-move=first]")
        self.assertEqual(self.visible(".network .arc:not(.idle)"), [])
        for step in steps:
            advance()
            self.assertEqual(self.stressed(), sorted(step["arcs"]))
            self.assertIn(f"Total so far: {step['objective']}.", self.visible("#story")[0])
        advance()
        self.assertEqual(self.visible(".network .arc", "outerHTML.replace(/style=.*?>/, '')"), answer)
        self.press(LEFT)
        self.assertEqual(self.stressed(), sorted(steps[-1]["arcs"]))

    def test_buttons_step_through_a_board(self):
        self.open(BOARD)
        self.follow(BOARD, lambda: self.click("[data-move=next]"))
        self.assertTrue(self.visible(".board .arc.next"))

    def test_keys_step_through_a_network_on_a_phone(self):
        self.open(SHIPPING, width=PHONE)
        self.follow(SHIPPING, lambda: self.press(RIGHT))
        self.assertLessEqual(self.evaluate("document.documentElement.scrollWidth"), PHONE)

    def test_a_link_and_back_lead_to_their_steps(self):
        self.open(SHIPPING)
        self.call("/url", url=self.evaluate("location.href") + "#step-3")
        self.assertEqual(self.step(), "Step 3")
        self.click("#steps a[href='#step-1']")
        self.assertEqual(self.step(), "Step 1")
        self.press(RIGHT)
        self.assertEqual((self.step(), self.visible("tr[aria-current] a")), ("Step 2", ["2"]))
        for expected in ("Step 1", "Step 3", "This is the answer"):
            self.call("/back")
            self.assertIn(expected, self.step())

    def test_a_key_takes_one_step_and_only_where_stepping_is_meant(self):
        self.open(SHIPPING)
        controls = "[...document.querySelectorAll('a, button, input, [tabindex]')].filter(one => one.offsetParent)"
        for index in range(self.evaluate(f"{controls}.length")):
            self.evaluate("location.hash = 'step-1'")
            self.settle()
            self.evaluate(f"{controls}[{index}].focus()")
            is_meant = self.evaluate("document.activeElement.matches('#network *, nav a')")
            self.press(RIGHT)
            self.assertEqual(self.step(), "Step 2" if is_meant else "Step 1", f"control {index}")

    def test_a_heading_sorts_its_column_by_value(self):
        self.open(SHIPPING)
        totals = self.visible("#plan tbody td:last-child")
        for is_descending in (False, True):
            self.click("#plan thead th:last-child")
            self.assertEqual(self.visible("#plan tbody td:last-child"), sorted(totals, key=float, reverse=is_descending))

    def test_sorting_on_a_phone_has_a_sign_and_shows_the_top_of_all_rows(self):
        self.open(self.star(500), width=PHONE)
        sign = "getComputedStyle(document.querySelector('#plan [role=button]'), '::after').content"
        self.assertIn("↕", self.evaluate(sign))
        self.evaluate("document.querySelector('#plan .rows').scrollTop = 900")
        self.click("#plan th:nth-child(3)")
        self.assertEqual(self.visible("#plan .rows", "scrollTop"), [0])
        self.assertEqual(self.visible("#plan tbody td:nth-child(3)")[0], "1")

    def test_the_page_is_whole_without_scripts(self):
        self.open(BOARD, scripts=False)
        self.assertEqual(self.visible("button, input, [role=button]"), [])
        self.assertEqual(len(self.visible("#steps tbody tr")), 4)
        self.assertEqual(len(self.visible(".network .arc.used")), 12)

    def test_flows_and_routes_add_up_with_the_fees(self):
        self.open(HUB)
        for section in ("#plan", "#routes"):
            self.assert_adds_up(section, "641.25")
        self.search("Norwich")
        self.assertEqual(len(self.rows("#plan")), 1)
        self.assert_adds_up("#plan", "641.25")

    def test_one_node_of_a_large_picture_can_be_found(self):
        self.open(self.long_names())
        names = self.visible(".network .node", "textContent.slice(one.firstChild.textContent.length)")
        self.assertEqual((len(set(names)), len(self.visible(".network .arc"))), (60, 300))
        self.search("bay 59")
        [node], [view] = self.boxes(".node.chosen"), self.boxes(".zoomable .viewport")
        self.assertTrue(view["left"] <= node["left"] and node["right"] <= view["right"])
        self.assertTrue(view["top"] <= node["top"] and node["bottom"] <= view["bottom"])

        self.search("")
        count = len(self.rows("#plan"))
        self.click(".network .node[data-nodes='0']")
        self.assertEqual(self.visible("#search input", "value"), [depot(0)])
        arcs = [ends.split() for ends in self.visible(".network .arc", "dataset.nodes")]
        marked = [ends.split() for ends in self.visible(".network .arc.chosen", "dataset.nodes")]
        self.assertEqual(marked, [ends for ends in arcs if "0" in ends])
        rows = self.rows("#plan")
        self.assertTrue(0 < len(rows) < count and all(depot(0) in row for row in rows))

    def test_a_picture_zooms_and_pans_by_mouse_and_keyboard(self):
        self.open(self.long_names())
        self.click("[data-zoom=fit]")
        [whole], [view] = self.boxes(".network"), self.boxes(".zoomable .viewport")
        self.assertTrue(whole["width"] <= view["width"] and whole["height"] <= view["height"])
        self.click("[data-zoom=in]")
        self.press("+++")
        self.evaluate("document.querySelector('.viewport').scrollIntoView()")
        [before] = self.boxes(".network")
        self.assertGreater(before["width"], 3 * whole["width"])
        self.drag(self.boxes(".zoomable .viewport")[0], -50, -30)
        [after] = self.boxes(".network")
        self.assertEqual([round(after[side] - before[side]) for side in "xy"], [-50, -30])
        self.press(RIGHT, holding=SHIFT)
        self.assertLess(self.boxes(".network")[0]["x"], after["x"])
        self.assertEqual((self.visible(".chosen"), self.evaluate("location.hash")), ([], ""))

    def test_long_names_wrap_and_leave_the_amounts_in_sight(self):
        for width in (DESK, PHONE):
            self.open(self.long_names(), width=width)
            self.assertEqual(set(self.visible(".rows", "scrollWidth - one.clientWidth")), {0})
            self.assertLessEqual(self.evaluate("document.documentElement.scrollWidth"), width)

    def test_an_arc_between_right_to_left_names_reads_from_tail_to_head(self):
        first, middle, last = "القاهرة", "חיפה", "دبي"
        roads = self.save("rtl.csv", ["from,to,capacity,cost", f"{first},{middle},5,1", f"{middle},{last},9,1"])
        self.open([roads, "--source", first, "--sink", last])
        self.click("[data-move=back]")
        left_of = """(() => {
            const walker = document.createTreeWalker(document.querySelector(arguments[0]), NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(arguments[1]));
            const [range, start] = [new Range(), walker.currentNode.data.indexOf(arguments[1])];
            range.setStart(walker.currentNode, start);
            range.setEnd(walker.currentNode, start + 1);
            return range.getBoundingClientRect().left;
        })()"""
        for place in ("#routes td", "#steps td.text", "#sensitivity td", "#story", "header p:nth-of-type(3)"):
            self.assertLess(self.evaluate(left_of, place, first), self.evaluate(left_of, place, middle), place)

    def test_the_unplaced_stand_under_a_heading_that_says_so(self):
        self.open(self.students(places=9))
        self.assertEqual(self.visible("#summary h3"), ["Unplaced students"])
        unplaced = {row[0] for row in self.rows("#summary h3 + .table")}
        placed = {row[0] for row in self.rows("#plan")}
        self.assertEqual((len(unplaced), len(unplaced | placed)), (12, 120))

    def test_one_student_can_be_looked_up_in_the_words_of_the_files(self):
        self.open(self.students(places=11))
        self.assertEqual(self.visible("#plan thead th"), ["student", "project", "choice"])
        self.assertNotRegex(self.visible("body", "innerText")[0].lower(), r"\b(cost|option)")
        self.search("s1")
        self.assertEqual([row[0] for row in self.rows("#plan")], ["S1"])
        self.press(ENTER)
        self.assertEqual([row[0] for row in self.rows("#plan")], ["S10"])

    def test_the_page_tells_any_student_why_as_the_terminal_does(self):
        arguments = self.students(places=10)
        self.open(arguments)
        self.assertIn("120 of 120 students placed", self.visible("h1")[0])
        student = next(row[0] for row in self.rows("#plan") if row[2] != "1")
        self.search(student)
        why = json.loads(queenflow("--json", "--why", student, *arguments))["why"]
        shown = [(row[0], row[1], int(row[3])) for row in self.rows("#why")]
        self.assertEqual(shown, [(student, wish["column"], wish["extra"]) for wish in why])
        self.assertIn(self.rows("#why")[0][4], queenflow("--why", student, *arguments))

    def test_a_maximum_is_never_called_cheap(self):
        self.open(["data/staff.csv", "--maximize", "--partial"])
        text = self.visible("body", "innerText")[0].lower()
        self.assertRegex(text, r"(?s)best total.*most.*best path")
        self.assertNotRegex(text, "cheap|least|minimum")

    def test_an_infeasible_problem_says_what_to_change_and_by_how_much(self):
        roads = self.save("narrow.csv", ["from,to,capacity,cost", "a,b,4,1", "b,c,7,1"])
        self.open([roads, "--supplies", self.save("needs.csv", ["node,supply", "a,10", "c,-10"])], status=1)
        widen = [["raise the capacity of a → b", "4", "10", "6"], ["raise the capacity of b → c", "7", "10", "3"]]
        lower = [["lower the supply of a", "10", "4", "6"], ["lower the demand of c", "10", "4", "6"]]
        self.assertEqual(self.rows("#repairs"), widen + lower)

    def test_a_point_is_named_on_hover_and_tap_and_the_title_has_no_path(self):
        rng = random.Random(3)
        tables = []
        for kind in ("depot", "shop"):
            rows = [f"{kind} {number},{rng.uniform(0, 99):.2f},{rng.uniform(0, 99):.2f}" for number in range(50)]
            tables.append(self.save(f"{kind}s.csv", ["name,x,y", *rows]))
        queenflow("points", *tables, "--report", self.folder / "points.html")
        self.show(self.folder / "points.html")
        self.assertEqual(self.evaluate("document.title"), "depots.csv to shops.csv · queenflow")
        self.assertNotIn(self.folder.name, (self.folder / "points.html").read_text(encoding="utf-8"))
        self.assert_adds_up("#plan", self.visible("#plan .total td")[0])
        dot = self.boxes("[data-nodes='7'] .dot")[0]
        hover = {"type": "pointerMove", "x": round(dot["x"]), "y": round(dot["y"]), "duration": 0}
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": [hover]}])
        self.assertEqual(self.visible("figcaption"), ["depot 7"])
        self.drag(self.boxes("[data-nodes='53'] .dot")[0], 0, 0, pointer="touch")
        self.settle()
        self.assertEqual(self.visible("figcaption"), ["shop 3"])
        self.assertEqual([row[1] for row in self.rows("#plan")], ["shop 3"])

    def test_a_large_matrix_gets_a_heat_map(self):
        rng = random.Random(4)
        rows = [",".join(str(rng.randint(1, 99)) for _ in range(60)) for _ in range(60)]
        self.open([self.save("matrix.csv", rows)])
        self.assertEqual((len(self.visible(".matrix .pair")), self.visible(".network")), (60, []))
        self.click(".matrix [data-nodes='6']")
        self.assertEqual(([row[0] for row in self.rows("#plan")], len(self.visible(".pair.chosen"))), (["row 7"], 1))

    def test_100_000_arcs_are_all_searched_and_few_are_laid_out(self):
        arguments = self.star(50_000)
        objective = json.loads(queenflow("--json", *arguments), parse_float=str, parse_int=str)["objective"]
        self.open(arguments)
        self.assertLess(self.evaluate("document.querySelectorAll('*').length"), 10_000)
        self.assert_adds_up("#plan", objective)
        self.search("n49999")
        self.assertEqual([row[:2] for row in self.rows("#plan")], [["s", "n49999"], ["n49999", "t"]])
        self.assert_adds_up("#plan", objective)
