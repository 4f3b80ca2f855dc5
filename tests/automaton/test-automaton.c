/* Automata against those derived by hand, against the jumps of solutions, and as pictures. */
#include <string.h>

#include "automaton/hy-diagram.h"
#include "hy-test.h"
#include "hyeq/hy-open.h"
#include "model/hy-bundled.h"
#include "model/hy-typed.h"
#include "render/hy-typesetter.h"
#include "view/hy-view-kinds.h"

static const char thermostat[] = "param a = 0.1, param b = 3, param low = 18, param high = 22\n"
                                 "state T = 20, state q = 1\n"
                                 "flow\n  T' = -a * T + q * b\nend\n"
                                 "jump rest when q == 1 && T >= high\n  q+ = 0\nend\n"
                                 "jump heat when ~q && T <= low\n  q+ = 1 - q\nend\n";

/* `setting` is "NAME=VALUE", or NULL. */
static HySolution *solve_model(const char *name, const char *text, const char *setting) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model =
      text ? hy_open_model_text(name, text, NULL, NULL, &problem) : hy_open_model(name, NULL, NULL, &problem);
  g_assert_cmpstr(problem ? problem->message : NULL, ==, NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_assert_true(!setting || hy_typed_assignment(model, settings, setting, NULL));
  return hy_solution_solve(model, settings, NULL, NULL);
}

static HySolution *solve(const char *text) {
  return solve_model("test.hyarc", text, NULL);
}

static HyAutomaton *automaton_of(const HySolution *solution) {
  return hy_automaton_get(solution->model, solution->inputs, solution->arc);
}

static void assert_jumps_are_edges(const HyAutomaton *automaton, const HyArc *arc) {
  g_assert_cmpint(hy_automaton_node_at(automaton, arc, 0), ==, 0);
  for (gsize jump = 0; jump < arc->n_jumps; jump++)
    g_assert_cmpint(hy_automaton_edge_at(automaton, arc, jump), >=, 0);
}

static gboolean overlap(HyRect a, HyRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* No two boxes overlap, all are on the sheet, and no line runs through the text of any. */
static void assert_is_clear(const HyDiagram *diagram) {
  const HyArrangement *arrangement = diagram->arrangement;
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(HyPlacement));
  g_array_append_vals(all, arrangement->nodes->data, arrangement->nodes->len);
  g_array_append_vals(all, arrangement->edges->data, arrangement->edges->len);
  for (guint i = 0; i < all->len; i++) {
    const HyPlacement *one = &g_array_index(all, HyPlacement, i);
    HyRect box = one->box, sheet = {0, 0, diagram->sheet.width, diagram->sheet.height};
    HyPoint corner = {diagram->origin.x + diagram->em * box.x, diagram->origin.y + diagram->em * box.y};
    g_assert_true(hy_rect_contains(sheet, corner));
    g_assert_true(hy_rect_contains(
        sheet, (HyPoint){corner.x + diagram->em * box.width, corner.y + diagram->em * box.height}));
    for (guint k = 0; k < all->len; k++) {
      const HyPlacement *other = &g_array_index(all, HyPlacement, k);
      const GArray *path = k == 0 ? arrangement->entry.path : other->path;
      g_assert_false(i != k && overlap(box, other->box));
      for (guint line = 0; path && line < one->lines->len; line++)
        for (guint point = 0; point < path->len; point++)
          g_assert_false(
              hy_rect_contains(g_array_index(one->lines, HyRect, line), g_array_index(path, HyPoint, point)));
    }
  }
}

static void assert_draws_clearly(const HyAutomaton *automaton) {
  static const HyFigure sheets[] = {
      {.width = 1200, .height = 300}, {.width = 326, .height = 600}, {.width = 640, .height = 480}};
  for (guint i = 0; i < G_N_ELEMENTS(sheets); i++) {
    g_auto(HyDiagram) diagram = hy_diagram_fit(automaton, &sheets[i]);
    assert_is_clear(&diagram);
  }
}

/* Takes the solution. */
static void assert_automaton(HySolution *taken, const char *expected) {
  g_autoptr(HySolution) solution = taken;
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  g_autofree char *words = hy_automaton_describe(automaton);
  if (!g_str_equal(words, expected))
    g_error("the automaton is\n%s\nand not\n%s", words, expected);
  assert_jumps_are_edges(automaton, solution->arc);
  assert_draws_clearly(automaton);
}

static void test_numbered_modes(void) {
  assert_automaton(solve(thermostat), "Initial mode q = 1: Ṫ = −a T + b.\n"
                                      "To q = 0: rest; T ≥ high.\n"
                                      "Mode q = 0: Ṫ = −a T.\n"
                                      "To q = 1: heat; T ≤ low.");
}

static void test_modes_that_no_solution_visits(void) {
  assert_automaton(solve_model("test.hyarc", thermostat, "b=0"), "Initial mode q = 1: Ṫ = −a T + b.\n"
                                                                 "To q = 0: rest; T ≥ high.\n"
                                                                 "Mode q = 0: Ṫ = −a T.\n"
                                                                 "To q = 1: heat; T ≤ low.");
}

static void test_named_modes(void) {
  assert_automaton(solve("state x = 0\nstate q = up in {up, down, spare}\n"
                         "if q == up, rate = 1; else, rate = -2; end\n"
                         "flow when x <= 1 || q ~= up\n  x' = rate\nend\n"
                         "jump when abs(x) >= 1 && rate * x > 0\n  q+ = 3 - q\nend\n"),
                   "Initial mode up: ẋ = 1; x ≤ 1.\n"
                   "To down: |x| ≥ 1 and x > 0.\n"
                   "Mode down: ẋ = −2.\n"
                   "To up: |x| ≥ 1 and −2 x > 0.");
}

static const char ball[] =
    "param g = 9.8, param c = 0.8\nparam guard = right in {naive, right}\nparam settles = false\n"
    "state h = 1, state y = 0, state resting = 0, state n = 0\n"
    "flow rest when resting\nend\n"
    "flow flight when h >= 0\n  h' = y; y' = -g\nend\n"
    "jump bounce when h <= 0 && (y < 0 || guard == naive)\n  y+ = -c * y; n+ = n + 1\nend\n"
    "zeno when settles\n  y+ = 0; resting+ = 1\nend\n"
    "option jspan = [0, 300]\n";

static void test_choices_and_counter(void) {
  assert_automaton(solve(ball), "Initial mode flight: ḣ = y; ẏ = −g; h ≥ 0.\n"
                                "Loop: bounce; h ≤ 0 and y < 0; y+ = −c y; n+ = n + 1.");
  assert_automaton(solve_model("test.hyarc", ball, "guard=naive"),
                   "Initial mode flight: ḣ = y; ẏ = −g; h ≥ 0.\n"
                   "Loop: bounce; h ≤ 0; y+ = −c y; n+ = n + 1.");
}

/* At rest y is 0 for good, so the ball cannot bounce there, and nothing can pile up. */
static void test_zeno_block(void) {
  assert_automaton(solve_model("test.hyarc", ball, "settles=true"),
                   "Initial mode flight (resting = 0): ḣ = y; ẏ = −g; h ≥ 0.\n"
                   "Loop: bounce; h ≤ 0 and y < 0; y+ = −c y; n+ = n + 1.\n"
                   "To rest (resting = 1): Zeno point; y+ = 0.\n"
                   "Mode rest (resting = 1): ḣ = 0; ẏ = 0.");
}

/* With a = 1 the first block holds wherever the second does. No jump gives a = b = 1. */
static void test_several_variables(void) {
  assert_automaton(solve("param p = 2\nstate x = 0, state a = 1, state b = 0\n"
                         "flow\n  x' = 1 + a + 2 * b\nend\n"
                         "jump when a && x >= p / 2\n  a+ = 0\nend\n"
                         "jump when x >= p\n  x+ = 0; a+ = b; b+ = ~b\nend\n"),
                   "Initial mode a = 1, b = 0: ẋ = 2.\n"
                   "To a = 0, b = 0: x ≥ p/2.\n"
                   "Mode a = 0, b = 0: ẋ = 1.\n"
                   "To a = 0, b = 1: x ≥ p; x+ = 0.\n"
                   "Mode a = 0, b = 1: ẋ = 3.\n"
                   "To a = 1, b = 0: x ≥ p; x+ = 0.");
}

static void test_one_block_with_two_ends(void) {
  assert_automaton(
      solve("state x = 0, state y = 1, state q = 0\n"
            "flow when q == 0\n  x' = 1; y' = -1\nend\n"
            "jump when q == 0 && x >= 2\n  if y > 0\n    q+ = 1\n  else\n    q+ = 2; x+ = y\n  end\nend\n"),
      "Initial mode q = 0: ẋ = 1; ẏ = −1.\n"
      "To q = 2: x ≥ 2 and y ≤ 0; x+ = y.\n"
      "To q = 1: x ≥ 2 and y > 0.\n"
      "Mode q = 2: no flow.\n"
      "Mode q = 1: no flow.");
}

static void test_random_mode(void) {
  assert_automaton(solve("state x = 0, state q = 1\nflow\n  x' = q\nend\n"
                         "jump when x >= 1\n  x+ = 0; q+ = randi(2)\nend\n"),
                   "Initial mode q = 1: ẋ = 1.\n"
                   "Loop: x ≥ 1; x+ = 0.\n"
                   "To q = 2: x ≥ 1; x+ = 0.\n"
                   "Mode q = 2: ẋ = 2.\n"
                   "To q = 1: x ≥ 1; x+ = 0.\n"
                   "Loop: x ≥ 1; x+ = 0.");
}

static void test_random_blocks(void) {
  assert_automaton(
      solve("state x = 0, state q = 0\nflow\n  x' = 1\nend\noption blocks = 'random'\n"
            "jump when x >= 1 && q == 0\n  q+ = 1\nend\njump when x >= 1 && q == 0\n  q+ = 2\nend\n"),
      "Initial mode q = 0: ẋ = 1.\n"
      "To q = 1: x ≥ 1.\n"
      "To q = 2: x ≥ 1.\n"
      "Mode q = 1: ẋ = 1.\n"
      "Mode q = 2: ẋ = 1.");
}

/* The stop comes before the second jump wherever that holds. */
static const char stopping[] =
    "state x = 0\nstate q = slow in {slow, fast}\nflow\n  x' = q\nend\n"
    "jump when q == slow && x >= 1\n  q+ = fast\nend\njump when q == fast && x >= 4\n  q+ = slow\nend\n"
    "stop arrived when q == fast && x >= 3\n";

static void test_stop(void) {
  assert_automaton(solve(stopping), "Initial mode slow: ẋ = 1.\n"
                                    "To fast: x ≥ 1.\n"
                                    "Mode fast: ẋ = 2.\n"
                                    "Stop, arrived: x ≥ 3.");
}

static void test_noise_within_a_function(void) {
  assert_automaton(
      solve("param h = 0.5\nstate x = 0, state q = 1\nflow\n  x' = times(q, noise(h, 'uniform'))\nend\n"
            "jump when q == 1 && t >= 1\n  q+ = 0\nend\n"),
      "Initial mode q = 1: ẋ = noise_(h, uniform)(t).\n"
      "To q = 0: t ≥ 1.\n"
      "Mode q = 0: ẋ = 0.");
}

static void test_what_is_no_mode(void) {
  assert_automaton(solve("param m = 2\nstate x = 0, state k = 1, state u = 0, state w = 0\n"
                         "flow\n  x' = k + u + w\nend\n"
                         "jump when x >= 1\n  x+ = 0; k+ = k + 1; u+ = m; w+ = x\nend\n"
                         "option jspan = [0, 3]\n"),
                   "Initial mode 1: ẋ = k + u + w.\n"
                   "Loop: x ≥ 1; x+ = 0; k+ = k + 1; u+ = m; w+ = x.");
}

static void test_infinite_threshold_is_no_edge(void) {
  assert_automaton(solve("state g = 1, state v = 0\nU = [4, Inf];\nflow\n  v' = g\nend\n"
                         "jump when v >= U(g)\n  g+ = g + 1\nend\n"),
                   "Initial mode g = 1: v̇ = 1.\n"
                   "To g = 2: v ≥ U_1.\n"
                   "Mode g = 2: v̇ = 2.");
}

static void test_guard_decides_a_sign(void) {
  assert_automaton(solve("state s = 1, state x = 0\nflow\n  x' = s\nend\n"
                         "jump when s * x >= 1\n  s+ = -sign(x)\nend\n"),
                   "Initial mode s = 1: ẋ = 1.\n"
                   "To s = −1: x ≥ 1.\n"
                   "Mode s = −1: ẋ = −1.\n"
                   "To s = 1: −x ≥ 1.");
}

static void test_relay_has_distinct_colors(void) {
  g_autoptr(HySolution) solution =
      solve("state s = 1, state x = 0\nflow\n  x' = s\nend\njump when s * x >= 1\n  s+ = -s\nend\n");
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  const HyColor *palette = hy_theme_get(HY_THEME_LIGHT)->palette;
  const HyColor up = palette[g_array_index(automaton->nodes, HyAutomatonNode, 0).palette],
                down = palette[g_array_index(automaton->nodes, HyAutomatonNode, 1).palette];
  int widest = 0;
  for (guint shift = 8; shift < 32; shift += 8)
    widest = MAX(widest, ABS((int)(up >> shift & 0xff) - (int)(down >> shift & 0xff)));
  g_assert_cmpint(widest, >=, 128);
}

static void test_mode_within_a_function(void) {
  assert_automaton(solve("param k = 2\nstate x = 0, state q = 1\nflow\n  x' = pull(q, k * x)\nend\n"
                         "jump when ismember(q, [1, 3]) && t >= 1\n  q+ = 2\nend\n"
                         "function y = pull(q, u)\n  if q == 1, y = 1; else, y = -u; end\nend\n"),
                   "Initial mode q = 1: ẋ = 1.\n"
                   "To q = 2: t ≥ 1.\n"
                   "Mode q = 2: ẋ = −k x.");
}

static void test_hyeq(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "g.m",
                   "function xp = g(x)\nif x(2) == 1 && x(1) >= 22\n  q = 0;\nelseif x(2) == 0 && x(1) <= "
                   "18\n  q = 1;\nend\n"
                   "xp = [x(1); q];\n");
  const char *script =
      hy_scratch_write(scratch, "main.m",
                       "b = 30;\nf = @(x) [b * x(2) - x(1); 0];\n"
                       "D = @(x) (x(2) == 1 && x(1) >= 22) || (x(2) == 0 && x(1) <= 18);\n"
                       "[t, j, x] = HyEQsolver(f, @g, @(x) 1, D, [20; 1], [0 2], [0 20], 1);\n");
  assert_automaton(solve_model(script, NULL, NULL), "Initial mode x_2 = 1: ẋ_1 = b − x_1.\n"
                                                    "To x_2 = 0: x_1 ≥ 22.\n"
                                                    "Mode x_2 = 0: ẋ_1 = −x_1.\n"
                                                    "To x_2 = 1: x_1 ≤ 18.");
}

/* For x' = x + u, the gain of lqr(1, 1, 1, 1) is 1 + √2. */
static void test_gain_without_a_formula(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script = hy_scratch_write(
      scratch, "main.m",
      "A = 1;\nK = lqr(A, 1, 1, 1);\n"
      "[t, j, x] = HyEQsolver(@(x) -K * x, @(x) 1, @(x) 1, @(x) x <= 0.5, 1, [0 1], [0 9], 1);\n");
  assert_automaton(solve_model(script, NULL, NULL),
                   "Initial mode 1: ẋ = −2.41421 x.\nLoop: x ≤ 0.5; x+ = 1.");
}

/* Five switches have 32 modes. By t = 0.25 the first two have flipped, at 0.1 and 0.2. */
static void test_too_many_modes(void) {
  static const char text[] =
      "state z = [0.9; 0.8; 0.7; 0.6; 0.5], state s = zeros(5, 1)\nflow\n  z' = 1\nend\n"
      "jump when any(z >= 1)\n  s+ = xor(s, z >= 1); z+ = z .* (z < 1)\nend\n";
  g_autofree char *short_text = g_strconcat(text, "option tspan = [0, 0.25]\n", NULL);
  g_autoptr(HySolution) solution = solve(short_text), longer = solve(text);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution), chain = automaton_of(longer);
  g_assert_cmpuint(automaton->nodes->len, ==, 3);
  g_assert_cmpuint(automaton->edges->len, ==, 2);
  hy_assert_matches(automaton->note, "More than 16 modes.*solution visits");
  assert_jumps_are_edges(automaton, solution->arc);
  /* Each goes on in turn, and then off. */
  g_assert_cmpuint(chain->nodes->len, ==, 10);
  assert_jumps_are_edges(chain, longer->arc);
  assert_draws_clearly(chain);
}

static void test_many_loops(void) {
  g_autoptr(HySolution) solution =
      solve("state x = 0, state y = 0\nflow\n  x' = 1; y' = 0.3\nend\n"
            "jump when x >= 1, x+ = 0, end\njump when x <= -1, x+ = 0, end\n"
            "jump roof when y >= 1, y+ = 0; x+ = x / 2, end\njump floor when y <= -1, y+ = 0, end\n");
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  g_assert_cmpuint(automaton->edges->len, ==, 4);
  assert_draws_clearly(automaton);
}

static void test_bundled_model(gconstpointer name) {
  g_autoptr(HySolution) solution = solve_model(name, NULL, NULL);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  assert_jumps_are_edges(automaton, solution->arc);
  assert_draws_clearly(automaton);
}

static double widest_line(const HyAutomaton *automaton, HyArc *arc, HyInstant playhead, HyColor color) {
  g_auto(HyDiagram) diagram =
      hy_diagram_fit(automaton, &(HyFigure){.width = 640, .height = 480, .playhead = playhead});
  g_autoptr(HyDisplayList) list = hy_diagram_draw(&diagram, arc);
  double widest = 0;
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (item->kind == HY_ITEM_LINES && item->stroke.color == color)
      widest = MAX(widest, item->stroke.width);
  }
  return widest;
}

/* T reaches 22 at t = 10 ln(10/8) = 2.23, and then 18 after a further 10 ln(22/18) = 2.01. */
static void test_playhead(void) {
  g_autoptr(HySolution) solution = solve(thermostat);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  const HyTheme *theme = hy_theme_get(HY_THEME_LIGHT);
  HyArc *arc = solution->arc;
  const HyInstant heating = {TRUE, 2, 0}, just_after = {TRUE, 2.4, 1}, later = {TRUE, 4, 1};
  double plain = widest_line(automaton, arc, (HyInstant){0}, theme->palette[1]);
  g_assert_cmpfloat(plain, >, 0);
  g_assert_cmpfloat(widest_line(automaton, arc, heating, theme->palette[1]), >, 2 * plain);
  g_assert_cmpfloat(widest_line(automaton, arc, heating, theme->palette[0]), ==, plain);
  g_assert_cmpfloat(widest_line(automaton, arc, later, theme->palette[0]), >, 2 * plain);
  g_assert_cmpfloat(widest_line(automaton, arc, heating, theme->jump), ==, 0);
  g_assert_cmpfloat(widest_line(automaton, arc, just_after, theme->jump), >, plain);
  g_assert_cmpfloat(widest_line(automaton, arc, later, theme->jump), ==, 0);
}

/* x reaches 1 at t = 1, and 3 at t = 2. */
static void test_stop_is_lit(void) {
  g_autoptr(HySolution) solution = solve(stopping);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  HyColor ink = hy_theme_get(HY_THEME_LIGHT)->text;
  g_assert_cmpfloat(widest_line(automaton, solution->arc, (HyInstant){TRUE, 2.1, 1}, ink), >,
                    2 * widest_line(automaton, solution->arc, (HyInstant){TRUE, 1.9, 1}, ink));
}

static void test_direction(void) {
  g_autoptr(HySolution) solution = solve(thermostat);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  g_auto(HyDiagram) wide = hy_diagram_fit(automaton, &(HyFigure){.width = 600, .height = 150});
  g_auto(HyDiagram) tall = hy_diagram_fit(automaton, &(HyFigure){.width = 200, .height = 600});
  const HyPlacement *across = &g_array_index(wide.arrangement->nodes, HyPlacement, 0);
  const HyPlacement *down = &g_array_index(tall.arrangement->nodes, HyPlacement, 0);
  g_assert_cmpfloat(across[1].box.x, >, across[0].box.x + across[0].box.width);
  g_assert_cmpfloat(down[1].box.y, >, down[0].box.y + down[0].box.height);
}

static void test_long_title_fits(void) {
  g_autoptr(HySolution) solution = solve(thermostat);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  const char *title = "A thermostat that keeps a room between eighteen and twenty-two degrees";
  g_auto(HyDiagram) diagram =
      hy_diagram_fit(automaton, &(HyFigure){.width = 300, .height = 300, .title = title});
  g_autoptr(HyDisplayList) list = hy_diagram_draw(&diagram, solution->arc);
  const HyItem *item = &g_array_index(list->items, HyItem, list->items->len - 1);
  g_assert_cmpstr(item->text.notation, ==, title);
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_assert_cmpfloat(hy_typesetter_origin(typesetter, list, item).x, >, 0);
}

static guint line_at(const HyPicture *picture, const HyDiagram *diagram, HyPoint point) {
  point = (HyPoint){diagram->origin.x + diagram->em * point.x, diagram->origin.y + diagram->em * point.y};
  HySpan span = picture->view->kind->locate(picture, &diagram->sheet, point);
  return span.source ? hy_source_position(span.source, span.start).line : 0;
}

static void test_view(void) {
  g_autofree char *text = g_strconcat(thermostat, "view\n  plot = automaton\nend\n", NULL);
  g_autoptr(HySolution) solution = solve(text);
  g_autoptr(HyView) view = hy_view_parse(solution->model->view, solution->model, solution->settings);
  g_autoptr(HyPicture) picture = hy_picture_new_alone(view, solution);
  g_autoptr(HyAutomaton) automaton = automaton_of(solution);
  g_auto(HyDiagram) diagram = hy_diagram_fit(automaton, &(HyFigure){.width = 640, .height = 480});
  const HyPlacement *edges = &g_array_index(diagram.arrangement->edges, HyPlacement, 0);
  g_assert_cmpuint(line_at(picture, &diagram,
                           hy_rect_center(g_array_index(diagram.arrangement->nodes, HyPlacement, 1).box)),
                   ==, 3);
  g_assert_cmpuint(line_at(picture, &diagram, hy_rect_center(edges[0].box)), ==, 6);
  g_assert_cmpuint(line_at(picture, &diagram, g_array_index(edges[1].path, HyPoint, edges[1].path->len / 2)),
                   ==, 9);
  g_assert_cmpuint(line_at(picture, &diagram, (HyPoint){-100, -100}), ==, 0);

  g_autoptr(GBytes) bytes = hy_picture_export(picture, HY_IMAGE_TEX, 0, NULL);
  g_autofree char *tikz = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_assert_nonnull(strstr(tikz, "tikzpicture"));
  hy_assert_matches(tikz, "\\\\dot\\{T\\} = -a ?T \\+ b");
}

static gpointer draw_often(gpointer name) {
  g_autoptr(HySolution) solution = solve_model(name, NULL, NULL);
  for (guint i = 0; i < 20; i++) {
    g_autofree char *font = g_strdup_printf("serif,%u", i);
    g_autoptr(HyAutomaton) automaton = automaton_of(solution);
    g_auto(HyDiagram) diagram =
        hy_diagram_fit(automaton, &(HyFigure){.width = 640, .height = 480, .font = font});
    assert_jumps_are_edges(automaton, solution->arc);
    assert_is_clear(&diagram);
  }
  return NULL;
}

static void test_threads(void) {
  GThread *other = g_thread_new("other", draw_often, (gpointer) "thermostat");
  draw_often((gpointer) "two-tanks");
  g_thread_join(other);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/automaton/numbered-modes", test_numbered_modes);
  g_test_add_func("/automaton/modes-that-no-solution-visits", test_modes_that_no_solution_visits);
  g_test_add_func("/automaton/named-modes", test_named_modes);
  g_test_add_func("/automaton/choices-and-counter", test_choices_and_counter);
  g_test_add_func("/automaton/zeno-block", test_zeno_block);
  g_test_add_func("/automaton/several-variables", test_several_variables);
  g_test_add_func("/automaton/one-block-with-two-ends", test_one_block_with_two_ends);
  g_test_add_func("/automaton/random-mode", test_random_mode);
  g_test_add_func("/automaton/random-blocks", test_random_blocks);
  g_test_add_func("/automaton/stop", test_stop);
  g_test_add_func("/automaton/noise-within-a-function", test_noise_within_a_function);
  g_test_add_func("/automaton/what-is-no-mode", test_what_is_no_mode);
  g_test_add_func("/automaton/infinite-threshold-is-no-edge", test_infinite_threshold_is_no_edge);
  g_test_add_func("/automaton/guard-decides-a-sign", test_guard_decides_a_sign);
  g_test_add_func("/automaton/relay-has-distinct-colors", test_relay_has_distinct_colors);
  g_test_add_func("/automaton/mode-within-a-function", test_mode_within_a_function);
  g_test_add_func("/automaton/hyeq", test_hyeq);
  g_test_add_func("/automaton/gain-without-a-formula", test_gain_without_a_formula);
  g_test_add_func("/automaton/too-many-modes", test_too_many_modes);
  g_test_add_func("/diagram/many-loops", test_many_loops);
  g_test_add_func("/diagram/playhead", test_playhead);
  g_test_add_func("/diagram/stop-is-lit", test_stop_is_lit);
  g_test_add_func("/diagram/direction", test_direction);
  g_test_add_func("/automaton/long-title-fits", test_long_title_fits);
  g_test_add_func("/diagram/view", test_view);
  g_test_add_func("/diagram/threads", test_threads);
  g_autoptr(GPtrArray) bundled = hy_bundled_list();
  for (guint i = 0; i < bundled->len; i++) {
    const HyBundledModel *model = bundled->pdata[i];
    g_autofree char *path = g_strconcat("/bundled/", model->name, NULL);
    g_test_add_data_func(path, model->name, test_bundled_model);
  }
  return g_test_run();
}
