/* `load`: MAT files, tables, and what a failure leaves behind. */
#include "hy-test-hyeq.h"

#include "base/hy-matio.h"

#include <glib/gstdio.h>

typedef struct {
  const char *set_up, *rate;
  const char *expected; /* the value of f, or after "!" a pattern for the refusal */
} Script;

/* Without waiting for the disk. */
static const char *write_quickly(HyScratch *scratch, const char *name, const char *bytes, gssize size) {
  const char *path = hy_scratch_path(scratch, name);
  g_remove(path);
  g_assert_true(g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

static void check(HyScratch *scratch, const Script *script) {
  g_autofree char *text = g_strdup_printf(
      "%s\nHyEQsolver(@(x) %s, @(x) x, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n", script->set_up, script->rate);
  const char *path = write_quickly(scratch, "main.m", text, -1);
  g_test_message("%s", script->set_up);
  if (script->expected[0] == '!') {
    hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), script->expected + 1);
    return;
  }
  g_autoptr(HyModel) model = hy_test_open(path, NULL);
  g_autofree char *expected = g_strconcat("1: ", script->expected, NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), expected);
}

static void add(mat_t *file, matvar_t *variable, enum matio_compression compression) {
  g_assert_cmpint(Mat_VarWrite(file, variable, compression), ==, 0);
  Mat_VarFree(variable);
}

/* K = 1:8, and then k = 3 unless `has_k` is false. */
static void write_gains(const char *path, enum mat_ft version, enum matio_compression compression,
                        gboolean has_k) {
  mat_t *file = Mat_CreateVer(path, NULL, version);
  double gains[] = {1, 2, 3, 4, 5, 6, 7, 8};
  add(file, Mat_VarCreate("K", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){1, 8}, gains, 0), compression);
  if (has_k)
    add(file, Mat_VarCreate("k", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){1, 1}, &gains[2], 0), compression);
  Mat_Close(file);
}

static void write_classes(const char *path) {
  mat_t *file = Mat_CreateVer(path, NULL, MAT_FT_MAT5);
  add(file, Mat_VarCreate("n", MAT_C_INT32, MAT_T_INT32, 2, (size_t[]){1, 1}, &(gint32){3}, 0),
      MAT_COMPRESSION_NONE);
  add(file, Mat_VarCreate("u", MAT_C_UINT8, MAT_T_UINT8, 2, (size_t[]){1, 1}, &(guint8){200}, 0),
      MAT_COMPRESSION_NONE);
  add(file,
      Mat_VarCreate("b", MAT_C_UINT8, MAT_T_UINT8, 2, (size_t[]){1, 2}, (guint8[]){1, 5}, MAT_F_LOGICAL),
      MAT_COMPRESSION_NONE);
  add(file, Mat_VarCreate("s", MAT_C_CHAR, MAT_T_UTF8, 2, (size_t[]){1, 3}, (char[]){"λ€a"}, 0),
      MAT_COMPRESSION_ZLIB);
  add(file,
      Mat_VarCreate("w", MAT_C_CHAR, MAT_T_UTF16, 2, (size_t[]){1, 3}, (guint16[]){0x3BB, 0xD83D, 0xDE00}, 0),
      MAT_COMPRESSION_NONE);
  Mat_Close(file);
}

static void test_mat_files(void) {
  static const Script scripts[] = {
      {"k = 1; load UPPER.MAT", "k", "3"},
      {"k = 1; load upper", "k", "3"},
      {"k = 1; load gains.dat -mat", "k", "3"},
      {"k = 1; load('-mat', 'gains.dat')", "k", "3"},
      {"k = 1; load gains.dat", "k", "!gains\\.dat.*'-mat'"},
      {"k = 1; load gains_v1.2", "k", "3"},
      {"k = 1; load UPPER.MAT -regexp ^K", "k + K(8)", "9"},
      {"k = 1; K = 0; load UPPER.MAT -regexp ^z [a-m]$", "k + K", "3"},
      {"k = 1; load UPPER.MAT K*", "k + K(8)", "9"},
      {"k = 1; load UPPER.MAT -v9", "k", "!not -v9"},
      {"z = 1; load UPPER.MAT k z", "z", "!has no variable “z”"},
      {"A = load('table.mat', '-ascii');", "A(2, 1)", "3"},
      {"A = load('table.mat');", "A(2, 1)", "!'-ascii'"},
      {"k = 1; load octave.mat", "k", "!save -v7"},
      {"k = load('octave.txt');", "k", "!save -v7"},
      {"load classes", "double(n / 2) + double(n) / 2", "3.5"},
      {"load classes", "b(1)", "!damaged"},
      {"load classes", "double(u + u)", "255"},
      {"load classes; A = 1:5;", "A(n) + numel(zeros(n))", "12"},
      {"load classes", "-n * x", "!int32.*double"},
      {"load classes", "strcmp(s, 'λ€a') + strcmp(w, 'λ😀')", "2"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  static const char *const names[] = {"UPPER.MAT", "gains.dat", "gains_v1.2.mat"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    write_gains(hy_scratch_path(scratch, names[i]), MAT_FT_MAT5, MAT_COMPRESSION_ZLIB, TRUE);
  write_classes(hy_scratch_path(scratch, "classes.mat"));
  hy_scratch_write(scratch, "table.mat", "1 2\n3 4\n");
  const char *octave = "# Created by Octave 7.3.0\n# name: k\n# type: scalar\n3\n";
  hy_scratch_write(scratch, "octave.mat", octave);
  hy_scratch_write(scratch, "octave.txt", octave);
  for (guint i = 0; i < G_N_ELEMENTS(scripts); i++)
    check(scratch, &scripts[i]);
}

static matvar_t *row_of(const char *name, const double *numbers, size_t count) {
  return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){1, count}, (void *)numbers, 0);
}

static void write_kinds(mat_t *file) {
  mat_complex_split_t poles = {(double[]){-1, -1}, (double[]){2, -2}};
  mat_sparse_t sparse = {.nzmax = 2,
                         .ir = (mat_uint32_t[]){1, 0},
                         .nir = 2,
                         .jc = (mat_uint32_t[]){0, 1, 1, 2},
                         .njc = 4,
                         .ndata = 2,
                         .data = (double[]){5, 7}};
  matvar_t *items[] = {row_of(NULL, (double[]){4}, 1), row_of(NULL, (double[]){5, 6}, 2)};
  matvar_t *fields[] = {row_of("mass", (double[]){2}, 1), row_of("mass", (double[]){8}, 1), NULL};
  size_t one[] = {1, 1}, pair[] = {1, 2}, wide[] = {2, 3};
  matvar_t *variables[] = {
      Mat_VarCreate("A", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, wide, (double[]){1, 2, 3, 4, 5, 6}, 0),
      Mat_VarCreate("n", MAT_C_INT32, MAT_T_INT32, 2, one, &(gint32){3}, 0),
      Mat_VarCreate("on", MAT_C_UINT8, MAT_T_UINT8, 2, one, &(guint8){1}, MAT_F_LOGICAL),
      Mat_VarCreate("w", MAT_C_CHAR, MAT_T_UINT16, 2, pair, (guint16[]){0x3BB, 'a'}, 0),
      Mat_VarCreate("p", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, pair, &poles, MAT_F_COMPLEX),
      Mat_VarCreate("S", MAT_C_SPARSE, MAT_T_DOUBLE, 2, wide, &sparse, 0),
      Mat_VarCreate("c", MAT_C_CELL, MAT_T_CELL, 2, pair, items, 0),
      Mat_VarCreate("s", MAT_C_STRUCT, MAT_T_STRUCT, 2, pair, fields, 0)};
  for (guint i = 0; i < G_N_ELEMENTS(variables); i++)
    add(file, variables[i], MAT_COMPRESSION_ZLIB);
  Mat_Close(file);
}

static void test_kinds(gconstpointer version) {
  static const Script scripts[] = {
      {"load kinds", "isequal(A, [1 3 5; 2 4 6]) + isequal(S, [0 0 7; 5 0 0])", "2"},
      {"load kinds", "double(n / 2) + islogical(on) + strcmp(w, 'λa')", "4"},
      {"load kinds", "isequal(poly(p), [1 2 5]) + imag(p(1))", "3"},
      {"d = load('kinds', 'c', 's');", "d.c{2}(2) + d.s(2).mass", "14"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_path(scratch, "kinds.mat");
  mat_t *file = Mat_CreateVer(path, NULL, GPOINTER_TO_UINT(version));
  if (file == NULL) {
    g_test_skip("this build of matio has no HDF5");
    return;
  }
  write_kinds(file);
  for (guint i = 0; i < G_N_ELEMENTS(scripts); i++)
    check(scratch, &scripts[i]);
  g_autofree char *bytes = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  for (gsize kept = size - 1; kept > size / 2; kept -= size / 8) {
    write_quickly(scratch, "cut.mat", bytes, (gssize)kept);
    check(scratch, &(Script){"A = 1; load cut", "A(1)", "!cut\\.mat.*damaged"});
  }
}

static GBytes *gains_as_bytes(HyScratch *scratch, enum mat_ft version, enum matio_compression compression,
                              gboolean has_k) {
  const char *path = hy_scratch_path(scratch, "whole.mat");
  write_gains(path, version, compression, has_k);
  char *bytes = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  return g_bytes_new_take(bytes, size);
}

/* A cut between two variables leaves a sound file, and every other one is noticed. */
static void test_cut_short(void) {
  static const struct {
    enum mat_ft version;
    enum matio_compression compression;
  } formats[] = {{MAT_FT_MAT5, MAT_COMPRESSION_NONE},
                 {MAT_FT_MAT5, MAT_COMPRESSION_ZLIB},
                 {MAT_FT_MAT4, MAT_COMPRESSION_NONE}};
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autoptr(GBytes) first = gains_as_bytes(scratch, formats[i].version, formats[i].compression, FALSE);
    g_autoptr(GBytes) whole = gains_as_bytes(scratch, formats[i].version, formats[i].compression, TRUE);
    check(scratch, &(Script){"k = 1; K = 1; load whole", "k + K(end)", "11"});
    for (gsize size = 0; size < g_bytes_get_size(whole); size++) {
      if (size == g_bytes_get_size(first) || (formats[i].version == MAT_FT_MAT5 && size == 128))
        continue;
      g_test_message("format %u, cut at %zu", i, size);
      write_quickly(scratch, "cut.mat", g_bytes_get_data(whole, NULL), (gssize)size);
      check(scratch, &(Script){"k = 1; K = 1; load cut.mat", "k + K(end)", "!cut\\.mat"});
      check(scratch, &(Script){"k = 1; load cut.mat", "k", "!cut\\.mat"});
    }
  }
}

static void test_changed_bytes(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GBytes) whole = gains_as_bytes(scratch, MAT_FT_MAT5, MAT_COMPRESSION_ZLIB, FALSE);
  gsize size = g_bytes_get_size(whole);
  for (gsize place = 128; place < size; place++) {
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
    bytes[place] = (char)~bytes[place];
    write_quickly(scratch, "bad.mat", bytes, (gssize)size);
    check(scratch, &(Script){"K = 1; load bad.mat", "K(end)", "!bad\\.mat.*damaged"});
  }
}

static void test_failures(void) {
  static const Script scripts[] = {
      {"k = 1; load absent.mat", "k", "!absent\\.mat.*--set k="},
      {"nosuch\nload absent.mat", "K(8)", "!absent\\.mat"},
      {"k = 1; load(nosuch)", "k", "!nosuch"},
      {"k = 1; run absent.m", "k", "!absent\\.m"},
      {"k = 1; params;", "k", "!script params\\.m.*needs “k”: give its value with --set k="},
      {"k = 1;\nparams\n", "k", "!params"},
      {"k = 1; params()", "k", "!params"},
      {"k = 1; eval(nosuch(1))", "k", "!nosuch"},
      {"k = 1; assignin('base', nameless, 2)", "k", "!assignin"},
      {"params; k = 2;", "k", "2"},
      {"k = 1; m = nosuch(1); m, whos, clc; nosuch(k);", "k", "1"},
      {"k = 1; load absent.mat z", "k", "1"},
      {"k = 1; s = load('absent.mat');", "k", "1"},
      {"load absent.mat\nk = 2;", "k", "2"},
      {"k = 1; m = 5; try, load absent.mat, catch, k = 2; end", "k + m", "7"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (guint i = 0; i < G_N_ELEMENTS(scripts); i++)
    check(scratch, &scripts[i]);
}

/* The file on the disk is what an earlier run has left. */
static void test_saved_by_the_script(void) {
  static const Script scripts[] = {
      {"k = 5; save gains k; k = 1; load gains", "k", "5"},
      {"k = 5; m = 7; save('./gains.mat', '-v7'); clear; s = load('gains');", "s.k + s.m", "12"},
      {"k = 5; m = 7; save new k*; k = 1; m = 2; load new.mat", "k + m", "7"},
      {"k = 5; m = 7; save new; k = 1; m = 2; load new m", "k + m", "8"},
      {"load gains; k = k + 1; save gains k", "k", "4"},
      {"k = 5; save other k; load gains", "k", "3"},
      {"k = 5; save gains k -append; load gains", "k", "!gains is not written"},
      {"k = fminsearch(@cos, 3); save gains k; load gains", "k", "!fminsearch"},
      {"k = 5; name = 'gains'; save(fullfile('.', [name '.mat'])); load gains", "k", "5"},
      {"k = 5; dlmwrite('rate.txt', k); k = load('rate.txt');", "k", "!rate.txt is not written"},
      {"k = 5; writematrix(k, 'rate.txt'); load rate.txt", "rate", "!rate.txt is not written"},
      {"k = 1; uiopen('gains.mat', 1)", "k", "!uiopen"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  write_gains(hy_scratch_path(scratch, "gains.mat"), MAT_FT_MAT5, MAT_COMPRESSION_NONE, TRUE);
  hy_scratch_write(scratch, "rate.txt", "3\n");
  for (guint i = 0; i < G_N_ELEMENTS(scripts); i++)
    check(scratch, &scripts[i]);
  g_assert_false(g_file_test(hy_scratch_path(scratch, "new.mat"), G_FILE_TEST_EXISTS));

  /* A number in a file's name keeps its slider. */
  check(scratch, &(Script){"k = 5; save(sprintf('run_%g.mat', k));", "k", "5"});
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_path(scratch, "main.m"), NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, "k=2"), "1: 2");
}

static void test_tables(void) {
  static const char *const tables[][2] = {
      {"1 -2.5\n3 4\n", "1"},
      {"1;-2.5\n3;4\n", "1"},
      {"1;-2,5\r\n3;4\r\n", "1"},
      {"\xEF\xBB\xBF% Höhe\n1, -2.5\n\n3, 4,\n", "1"},
      {"1\t−2.5; % first\n3\t4;\n", "1"},
      {"sep=;\r\n1;-2,5\r\n3;4\r\n", "1"},
      {"1 -2.5 % first\n3 4\n", "1"},
      {"1;50 %\n3;40 %\n", "!:1.*50.*not a plain number"},
      {"50 %;1\n40 %;3\n", "!:1.*not a plain number"},
      {"1\n-2.5\n", "0"},
      {"2024-01-05 1\n2024-01-06 2\n", "!2 May\\.txt:1.*“2024-01-05”"},
      {"1 1/2\n3 4\n", "!:1.*“1/2”"},
      {"1 2\n3 - 4\n", "!:2"},
      {"1 2\n12:30 4\n", "!:2.*12:30"},
      {"1 pi\n3 4\n", "!:1.*“pi”"},
      {"t,x\n1,2\n", "!:1.*“t”"},
      {"1,,2\n3,4,5\n", "!:1.*empty"},
      {"1 2\n3\n", "!:2.*empty"},
      {"% nothing\n", "!no numbers"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    hy_scratch_write(scratch, "2 May.txt", tables[i][0]);
    check(scratch,
          &(Script){"X2_May = 0; load('2 May.txt')", "isequal(X2_May, [1 -2.5; 3 4])", tables[i][1]});
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/load/mat-files", test_mat_files);
  g_test_add_data_func("/load/kinds/v7", GUINT_TO_POINTER(MAT_FT_MAT5), test_kinds);
  g_test_add_data_func("/load/kinds/v7.3", GUINT_TO_POINTER(MAT_FT_MAT73), test_kinds);
  g_test_add_func("/load/cut-short", test_cut_short);
  g_test_add_func("/load/changed-bytes", test_changed_bytes);
  g_test_add_func("/load/failures", test_failures);
  g_test_add_func("/load/saved-by-the-script", test_saved_by_the_script);
  g_test_add_func("/load/tables", test_tables);
  return g_test_run();
}
