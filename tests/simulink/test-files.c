/* The formats, damaged files, and the limits from both sides. */
#include "hy-test-diagram.h"

static void assert_is_ball(const char *path) {
  g_autoptr(HyModel) model = hy_test_open(path, NULL);
  g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
  hy_assert_close(hy_test_jump_time(arc, 1), 2, 1e-9);
}

static HyScratch *new_folder(void) {
  HyScratch *scratch = hy_scratch_new();
  hy_scratch_write(scratch, "init.m", BALL_SET_UP);
  return scratch;
}

static void test_formats(void) {
  for (HyFormat format = 0; format < HY_N_FORMATS; format++) {
    g_autoptr(HyScratch) scratch = new_folder();
    assert_is_ball(hy_test_write_diagram(scratch, BALL, format));
  }
}

static void test_saved_on_windows(void) {
  g_autoptr(HyScratch) scratch = new_folder();
  g_autofree char *plain = hy_test_diagram_text(BALL "Model # # # Creator=Jos\xe9\n", HY_FORMAT_MDL);
  g_autoptr(GString) text = g_string_new(plain);
  g_string_replace(text, "\n", "\r\n", 0);
  assert_is_ball(hy_scratch_write(scratch, "BALL.MDL", text->str));
}

/* From R2012b a mask is an object. A popup gives the number of its choice. */
static void test_mask_objects(void) {
  g_autoptr(HyScratch) scratch = new_folder();
  hy_scratch_write(scratch, "init.m", BALL_SET_UP "rule = 7;");
  g_autofree char *plain = hy_test_diagram_text(BALL, HY_FORMAT_MDL);
  g_autofree char *object = hy_test_replace(
      plain, "MaskVariables",
      "Object {\n$ClassName \"Simulink.Mask\"\nArray {\nType \"Simulink.MaskParameter\"\nObject {\nType "
      "\"popup\"\n"
      "Array {\nCell \"Jumps\"\nCell \"Flows\"\n}\nName \"rule\"\nValue \"Flows\"\n}\n}\n}\nMaskVariables");
  assert_is_ball(hy_scratch_write(scratch, "model.mdl", object));
  g_autofree char *listed =
      hy_test_replace(plain, "x0=@3;\"\nMaskValueString\t\"T|J|x0",
                      "x0=@3;rule=@4;\"\nMaskStyleString \"edit,edit,edit,popup(a, b|c)\"\n"
                      "MaskValueString \"T|J|x0|c");
  assert_is_ball(hy_scratch_write(scratch, "model.mdl", listed));
}

static void test_other_files(void) {
  static const char *const files[][2] = {
      {"", "not a Simulink diagram"},
      {"x = 1;\n", "not a Simulink diagram"},
      {"PK", "damaged"},
      {"Library {\n}\n", "library of blocks"},
      {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
      {"Model {\nName \"open\n}\n", "damaged or cut short at line 2"},
      {"Model {\nSystem {\nLine {\nSrcBlock \"gone\"\n}\n}\n}\n", "do not fit together"},
      {"Model {\n}\n__MWOPC_PART_BEGIN__ /simulink/blockdiagram.xml\n<a></b>\n__MWOPC_PACKAGE_END__",
       "not valid XML"},
  };
  g_autoptr(HyScratch) scratch = new_folder();
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
    hy_assert_text_matches(hy_test_refusal(hy_scratch_write(scratch, "model.slx", files[i][0]), NULL, NULL),
                           files[i][1]);
  hy_assert_text_matches(hy_test_refusal(hy_scratch_path(scratch, "absent.slx"), NULL, NULL), "absent.slx");
}

static void test_cut_short(void) {
  for (HyFormat format = 0; format < HY_N_FORMATS; format++) {
    g_autoptr(HyScratch) scratch = new_folder();
    const char *path = hy_test_write_diagram(scratch, BALL, format);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    for (gsize tenths = 1; tenths < 10; tenths++) {
      g_assert_true(g_file_set_contents(path, bytes, (gssize)(size * tenths / 10), NULL));
      hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), "damaged");
    }
  }
}

/* Whichever byte changes, the archive is refused or is the same diagram. */
static void test_changed_bytes(void) {
  g_autoptr(HyScratch) scratch = new_folder();
  const char *path = hy_test_write_diagram(scratch, BALL, HY_FORMAT_SLX);
  g_autoptr(HyModel) sound = hy_test_open(path, NULL);
  g_autofree char *bytes = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  for (gsize i = 0; i < size; i += 3) {
    bytes[i] ^= 1;
    g_assert_true(g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autoptr(HyModel) model = hy_open_model(path, NULL, NULL, NULL);
    g_assert_true(model == NULL || hy_model_fingerprint(model) == hy_model_fingerprint(sound));
    bytes[i] ^= 1;
  }
}

static char *repeat(const char *text, guint count) {
  GString *all = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append(all, text);
  return g_string_free(all, FALSE);
}

/* An archive within the limits gets as far as the news that it holds no diagram. */
static void check_archive(guint n_parts, const char *xml, const char *pattern) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  for (guint i = 0; i < n_parts; i++) {
    g_ptr_array_add(parts, (gpointer) "simulink/part.xml");
    g_ptr_array_add(parts, (gpointer)xml);
  }
  hy_test_write_archive(hy_scratch_path(scratch, "model.slx"), parts);
  hy_assert_text_matches(hy_test_refusal(hy_scratch_path(scratch, "model.slx"), NULL, NULL),
                         pattern != NULL ? pattern : "not a Simulink diagram");
}

static void test_limits_of_files(void) {
  g_autofree char *spaces = g_strnfill(1000 * 1000 - strlen("<a/>"), ' '),
                  *megabyte = g_strconcat("<a/>", spaces, NULL);
  check_archive(32, megabyte, NULL);
  check_archive(33, megabyte, "limit is 32 MB");
  check_archive(10000, "<a/>", NULL);
  check_archive(10001, "<a/>", "too many parts: the limit is 10000");
  /* A part is an element too. */
  g_autofree char *many = repeat("<a/>", 999);
  check_archive(1000, many, NULL);
  check_archive(1001, many, "limit is 1000000 elements");
  g_autofree char *down = repeat("<a>", 199), *up = repeat("</a>", 199);
  g_autofree char *deep = g_strconcat(down, up, NULL), *deeper = g_strconcat(down, "<a/>", up, NULL);
  check_archive(1, deep, NULL);
  check_archive(1, deeper, "limit is 200 levels");
}

static void check_addition(const char *blocks, const char *pattern) {
  g_autofree char *diagram = g_strconcat(BALL, blocks, NULL);
  if (pattern != NULL)
    hy_assert_text_matches(hy_test_diagram_refusal(diagram, BALL_SET_UP), pattern);
  else
    hy_model_unref(hy_test_open_diagram(diagram, BALL_SET_UP));
}

static void test_limits_of_diagrams(void) {
  g_autofree char *nested = repeat("SubSystem # s\n", 50), *too_nested = repeat("SubSystem # s\n", 51);
  check_addition(nested, NULL);
  check_addition(too_nested, "limit is 50 levels");
  g_autofree char *name = g_strnfill(1000, 'n'), *named = g_strconcat("Scope # ", name, "\n", NULL);
  g_autofree char *too_long = g_strconcat("Scope # n", name, "\n", NULL);
  check_addition(named, NULL);
  check_addition(too_long, "limit is 1000 bytes");
  g_autoptr(GString) scopes = g_string_new(NULL);
  for (guint i = 0; i < 50000; i++) {
    if (i == 49900)
      check_addition(scopes->str, NULL);
    g_string_append_printf(scopes, "Scope # s%u\n", i);
  }
  check_addition(scopes->str, "too many blocks: the limit is 50000");
  g_autofree char *inputs = repeat(",H", 999);
  g_autofree char *wide = g_strdup_printf("Mux # m # H%s # Inputs=1000\nIntegrator # sum # m\n", inputs);
  g_autofree char *wider = g_strdup_printf("Mux # m # H,H%s # Inputs=1001\nIntegrator # sum # m\n", inputs);
  check_addition(wide, NULL);
  check_addition(wider, "too many ports: the limit is 1000");
  g_autoptr(GString) chain = g_string_new("Clock # k0\n");
  for (guint i = 1; i <= 1000; i++) {
    g_string_append_printf(chain, "Gain # k%u # k%u\n", i, i - 1);
    g_autofree char *ended = i >= 999 ? g_strdup_printf("%sIntegrator # sum # k%u\n", chain->str, i) : NULL;
    if (ended != NULL)
      check_addition(ended, i == 999 ? NULL : "passes too many blocks: the limit is 1000");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/simulink/formats", test_formats);
  g_test_add_func("/simulink/saved-on-windows", test_saved_on_windows);
  g_test_add_func("/simulink/mask-objects", test_mask_objects);
  g_test_add_func("/simulink/other-files", test_other_files);
  g_test_add_func("/simulink/cut-short", test_cut_short);
  g_test_add_func("/simulink/changed-bytes", test_changed_bytes);
  g_test_add_func("/simulink/limits-of-files", test_limits_of_files);
  g_test_add_func("/simulink/limits-of-diagrams", test_limits_of_diagrams);
  return g_test_run();
}
