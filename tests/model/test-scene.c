#include "hy-test-model.h"
#include "model/hy-scene.h"

static void check_points(const HyShape *shape, HyShapeKind kind, const char *x, const char *y) {
  g_autofree char *printed_x = hy_test_print(shape->x, shape->n_points);
  g_autofree char *printed_y = hy_test_print(shape->y, shape->n_points);

  g_assert_cmpint(shape->kind, ==, kind);
  g_assert_cmpstr(printed_x, ==, x);
  g_assert_cmpstr(printed_y, ==, y);
}

static void test_rate_above_the_flow(void) {
  g_autoptr(HyModel) model =
      hy_test_compile("state h = 0\nscene\n  line([0, 1], [h, h + der(h)])\nend\nflow, h' = 2 * h; end\n");
  g_autoptr(HyBoundScene) bound = hy_scene_bind(model, NULL);

  check_points(hy_bound_scene_frame(bound, 0, 0, (double[]){3})->shapes, HY_SHAPE_LINE, "0 1", "3 9");
}

static void test_shapes(void) {
  g_autoptr(HyModel) model =
      hy_test_compile("param r = 1\nstate h = 0\nscene\n"
                      "  axis([-r, r, 0, 10])\n"
                      "  circle([1 2], h, r, color = 'red', opacity = t)\n"
                      "  line([0 1 2], h, width = 3, dashed = true, color = '#ff0033')\n"
                      "  rectangle(0, 5, 2, -h, fill = false, color = [0, j, 2])\n"
                      "  text(0, 9, '%.2f m, 50%%, %d, %02d:%+d', h, j, j, h / 2)\n"
                      "  text(0, 8, '100% <b>')\n"
                      "end\n");
  g_autoptr(HyBoundScene) bound = hy_scene_bind(model, (double[]){0.5});
  const HySceneFrame *frame = hy_bound_scene_frame(bound, 0.25, 1, (double[]){3});
  const HyShape *shapes = frame->shapes;

  g_assert_true(frame->has_limits && frame->left == -0.5 && frame->right == 0.5 && frame->top == 10);
  g_assert_cmpuint(frame->n_shapes, ==, 6);
  check_points(&shapes[1], HY_SHAPE_CIRCLE, "2", "3");
  g_assert_true(shapes[1].radius == 0.5 && shapes[1].opacity == 0.25 && shapes[1].is_filled);
  g_assert_cmpint(shapes[1].color, ==, HY_SHAPE_COLOR_RED);
  check_points(&shapes[2], HY_SHAPE_LINE, "0 1 2", "3 3 3");
  g_assert_true(shapes[2].width == 3 && shapes[2].is_dashed && !shapes[2].is_filled);
  g_assert_true(shapes[2].rgb[0] == 1 && shapes[2].rgb[1] == 0 && shapes[2].rgb[2] == 0.2);
  check_points(&shapes[3], HY_SHAPE_RECTANGLE, "0 2", "2 5");
  g_assert_true(!shapes[3].is_filled && shapes[3].rgb[1] == 1 && shapes[3].rgb[2] == 1);
  g_assert_cmpstr(shapes[4].text, ==, "3.00 m, 50%, 1, 01:+1.5");
  g_assert_cmpstr(shapes[5].text, ==, "100% <b>");
}

static void test_visibility(void) {
  g_autoptr(HyModel) model = hy_test_compile("state z = [0; 0]\nscene\n"
                                             "  line = [10 20]; line(2) = 30;\n"
                                             "  for k = 1:2\n"
                                             "    if z(k) > 0\n"
                                             "      circle(line(k), 0, 1) when z(k) < 5\n"
                                             "    else\n"
                                             "      circle(-k, sqrt(z(k) + 1), 1)\n"
                                             "    end\n"
                                             "  end\nend\n");
  g_autoptr(HyBoundScene) bound = hy_scene_bind(model, NULL);
  const HySceneFrame *frame = hy_bound_scene_frame(bound, 0, 0, (double[]){0, 1});

  g_assert_false(frame->has_limits);
  g_assert_cmpuint(frame->n_shapes, ==, 2);
  check_points(&frame->shapes[0], HY_SHAPE_CIRCLE, "-1", "1");
  check_points(&frame->shapes[1], HY_SHAPE_CIRCLE, "30", "0");
  /* One is hidden by its condition, and the other is at NaN. */
  g_assert_cmpuint(hy_bound_scene_frame(bound, 0, 0, (double[]){9, -2})->n_shapes, ==, 0);
}

static void test_empty(void) {
  g_autoptr(HyModel) model = hy_test_compile("state x = 0\nscene\nend\n");
  g_autoptr(HyBoundScene) bound = hy_scene_bind(model, NULL);

  g_assert_cmpuint(hy_bound_scene_frame(bound, 0, 0, (double[]){0})->n_shapes, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scene/shapes", test_shapes);
  g_test_add_func("/scene/visibility", test_visibility);
  g_test_add_func("/scene/empty", test_empty);
  g_test_add_func("/scene/rate-above-the-flow", test_rate_above_the_flow);
  return g_test_run();
}
