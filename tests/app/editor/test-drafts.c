/* Unsaved text comes back after a kill. */
#include "app/editor/hy-draft-keeper.h"
#include "app/editor/hy-draft.h"
#include "hy-test-editor.h"

#define VICTIM_FILE "HYARC_TEST_VICTIM_FILE"

static const char *program;

static void test_store(void) {
  static const char text[] = "  leading\n[File 2]\n\\n # γ\t \n";
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *folder = hy_scratch_path(scratch, "");
  g_autoptr(GArray) entries = hy_draft_entries_new();
  g_autoptr(GArray) found = NULL;
  hy_draft_entries_add(entries, NULL, text, NULL);
  HyDraft *owner = hy_draft_new(folder);
  g_assert_true(hy_draft_write(owner, entries, NULL));
  g_assert_null(hy_draft_adopt(folder, &found));
  hy_draft_free(owner);

  HyDraft *heir = hy_draft_adopt(folder, &found);
  g_assert_cmpuint(found->len, ==, 1);
  g_assert_cmpstr(g_array_index(found, HyDraftEntry, 0).text, ==, text);
  hy_draft_erase(heir);
  hy_draft_free(heir);
  g_assert_cmpuint(hy_scratch_count(scratch), ==, 0);

  hy_scratch_write(scratch, "damaged.draft", "\xff\xfe not a draft");
  g_clear_pointer(&found, g_array_unref);
  g_assert_null(hy_draft_adopt(folder, &found));
}

static gboolean some_draft_has(const char *text) {
  g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "hyarc", "drafts", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *contents = NULL;
    if (g_str_has_suffix(name, ".draft") && g_file_get_contents(path, &contents, NULL, NULL) &&
        strstr(contents, text))
      return TRUE;
  }
  return FALSE;
}

/* Another instance, which types into two windows and waits to be killed. */
static void be_the_victim(const char *path) {
  hy_test_edit(hy_test_window_on(path), "It bounces", "Typed in a file");
  hy_test_edit(hy_test_window_with(HY_TEST_BALL), "gamma = 9.8", "gamma = 2 * 1");
  for (;;)
    g_main_context_iteration(NULL, TRUE);
}

static void run_and_kill_victim(const char *path) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_subprocess_launcher_setenv(launcher, VICTIM_FILE, path, TRUE);
  g_autoptr(GSubprocess) victim = g_subprocess_launcher_spawn(launcher, NULL, program, NULL);
  HY_WAIT_UNTIL(some_draft_has("Typed in a file") && some_draft_has("2 * 1"));
  gboolean was_offered_too_soon = hy_drafts_are_left();
  g_subprocess_force_exit(victim);
  g_assert_true(g_subprocess_wait(victim, NULL, NULL));
  g_assert_cmpint(g_subprocess_get_term_sig(victim), ==, SIGKILL);
  g_assert_false(was_offered_too_soon);
}

static HyWindow *recovered_window(void) {
  HyWindow *window = hy_test_window_new();
  g_assert_true(hy_window_recover(window));
  g_assert_true(hy_test_is_modified(window));
  return window;
}

static void test_after_a_kill(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  run_and_kill_victim(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  g_autoptr(HyTestWindow) first = recovered_window();
  g_autoptr(HyTestWindow) second = recovered_window();
  g_assert_false(hy_drafts_are_left());
  gboolean first_has_file = hy_document_get_file(hy_window_get_document(first)) != NULL;
  HyWindow *with_file = first_has_file ? first : second, *untitled = first_has_file ? second : first;

  hy_test_assert_first_jump(untitled, 1);
  hy_test_discard(untitled);
  g_assert_false(some_draft_has("2 * 1"));
  g_assert_cmpstr(hy_scratch_read(scratch, "a.hyarc"), ==, HY_TEST_BALL);
  hy_test_activate(with_file, "save", NULL);
  HY_WAIT_UNTIL(!hy_test_is_modified(with_file));
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), "Typed in a file");
  g_assert_false(some_draft_has("Typed in a file"));
}

static void test_file_changed_since(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *f = hy_scratch_write(scratch, "f.m", "function v = f(x)\nv = 1;\nend\n");
  HyWindow *lost = hy_test_window_on(hy_scratch_write(
      scratch, "run.m", "HyEQsolver(@f, @(x) 0, @(x) 1, @(x) x >= 2, 0, [0 10], [0 9], 1);\n"));
  hy_document_show_source(hy_window_get_document(lost), f, 1, 1);
  hy_test_edit(lost, "v = 1", "v = 4");
  hy_test_window_destroy(lost);
  hy_scratch_write(scratch, "f.m", "function v = f(x)\nv = 2;\nend\n");

  g_autoptr(HyTestWindow) window = recovered_window();
  hy_test_assert_first_jump(window, 0.5);
  hy_test_click(window, "Reload");
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  hy_test_assert_first_jump(window, 1);
}

static void test_discarding_leaves_none(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_BALL);
  hy_test_edit(window, "It bounces", "Not wanted");
  HY_WAIT_UNTIL(some_draft_has("Not wanted"));
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  gtk_window_close(GTK_WINDOW(window));
  hy_test_answer("Save Your Changes?", "Discard");
  HY_WAIT_UNTIL(g_atomic_pointer_get(&window) == NULL);
  g_assert_false(hy_drafts_are_left());
}

int main(int argc, char **argv) {
  program = argv[0];
  hy_test_window_init(&argc, &argv);
  if (g_getenv(VICTIM_FILE) != NULL)
    be_the_victim(g_getenv(VICTIM_FILE));
  g_test_add_func("/drafts/store", test_store);
  g_test_add_func("/drafts/after-a-kill", test_after_a_kill);
  g_test_add_func("/drafts/file-changed-since", test_file_changed_since);
  g_test_add_func("/drafts/discarding-leaves-none", test_discarding_leaves_none);
  return g_test_run();
}
