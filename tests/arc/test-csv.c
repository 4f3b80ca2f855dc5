#include <math.h>

#include "arc/hy-arc-files.h"
#include "hy-test.h"

static const double clean_rows[] = {0, 0, 1.5, 0.5, 0, -4, 0.5, 1, 3};

static char *written(void (*write)(const HyArc *, HyOutput *), const HyArc *arc) {
  GString *text = g_string_new(NULL);
  g_autoptr(HyOutput) output = hy_output_new_string(text);
  write(arc, output);
  hy_output_commit(output, NULL);
  return g_string_free(text, FALSE);
}

static HyArc *parse(const char *text) {
  g_autoptr(GError) error = NULL;
  gsize line;
  HyArc *arc = hy_arc_parse_csv(text, &line, &error);
  if (!arc)
    g_error("line %zu: %s, in:\n%s", line, error->message, text);
  return arc;
}

static void test_as_people_save_it(void) {
  const char *const files[][2] = {
      {"t,j,h\n0,0,1.5\n0.5,0,-4\n0.5,1,3\n", "h"},
      {"0,0,1.5\n0.5,0,-4\n0.5,1,3", "x"},
      {"T;J;Höhe\n0;0;1,5\n0,5;0;-4\n0,5;1;3\n", "Höhe"},
      {"  0.0e+00   0.0e+00   1.5e+00\n  5.0e-01   0.0e+00  -4.0e+00\n  5.0e-01   1.0e+00   3.0e+00\n", "x"},
      {"Drop test 3\n0 0 1,5\n0,5 0 -4\n0,5 1 3\n", "x"},
      {"Drop test,,\nRate,100\n\n t , j , h \ns,1,m\n0,0,1.5\n,,\n  \n0.5,0,−4\n0.5,1.0,3,\n,,\n", "h"},
      {"Height against t\n0,0,1.5\n0.5,0,-4\n0.5,1,3\n", "x"},
      {"\"t\",\"j\",\"a, \"\"b\"\"\"\n\"0\",\"0\",\"1,5\"\n\"0,5\",\"0\",\"-4\"\n\"0,5\",\"1\",\"3\"\n",
       "a, \"b\""},
      {"sep=;\nh;j;Time (s)\n1.5;0;0\n-4;0;0.5\n3;1;0.5\n", "h"},
      {"t (s)\tj\th (m)\n0\t0\t1.5\n0.5\t0\t-4\n0.5\t1\t3\n", "h (m)"},
      {"t [s]  j  h [m]\n0  0  1.5\n0.5  0  -4\n0.5  1  3\n", "h [m]"},
      {"# t,j,h\n0 0 1.5\n# halfway\n0.5 0 -4\n0.5 1 3\n", "h"},
      {",t,j,h\n0,0,0,1.5\n1,0.5,0,-4\n2,0.5,1,3\n", "h"},
      {",,0,0,1.5\n,,0.5,0,-4\n,,0.5,1,3\n", "x"},
      {"t (lap),t,j\n1.5,0,0\n-4,0.5,0\n3,0.5,1\n", "t (lap)"},
      {"'t','j','h'\n0,0,1.5\n0.5,0,-4\n0.5,1,3\n", "h"},
      {"T,t,j\n1.5,0,0\n-4,0.5,0\n3,0.5,1\n", "T"},
      {"```csv\nt,j,h\n0,0,1.5\n0.5,0,-4\n0.5,1,3\n```\n", "h"},
      {"| t | j | h |\n|---|---|---|\n| 0 | 0 | 1.5 |\n| 0.5 | 0 | -4 |\n| 0.5 | 1 | 3 |\n", "h"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(HyArc) arc = parse(files[i][0]);
    g_assert_cmpstr(arc->column_names[0], ==, files[i][1]);
    g_assert_cmpmem(arc->rows, arc->n_rows * arc->stride * sizeof(double), clean_rows, sizeof clean_rows);
  }
}

static void test_missing_j(void) {
  g_autoptr(HyArc) arc = parse("time,x\n0,3\n1,4\n");
  const double rows[] = {0, 0, 3, 1, 0, 4};
  g_assert_cmpmem(arc->rows, arc->n_rows * arc->stride * sizeof(double), rows, sizeof rows);
}

static void test_refusals(void) {
  const struct {
    const char *text;
    gsize line;
    const char *words;
  } files[] = {
      {"", 0, "no table"},
      {"Dear reader\n", 1, "no table"},
      {"t,j,x", 1, "no rows"},
      {"t,j\n0,0\n", 1, "no column for the state"},
      {"a,b,c\n0,0,1\n", 1, "no column `t`"},
      {"Time,T\n0,20\n", 1, "could be the time"},
      {"Zeit,T,x\n0,20,1\n1,21,2\n", 1, "`T` and `Zeit` could be the time"},
      {"Zeit (s);T (K);x\n0;20;1\n1;21;2\n", 1, "could be the time"},
      {"0,1\n1,2\n", 1, "only two"},
      {"t,j,x\nn/a,0,1\n1,0,1\n", 2, "“n/a” in the column `t`"},
      {"t,j,x\n#N/A,0,1\n1,0,1\n", 2, "#N/A"},
      {"n/a,0,1\n1,0,1\n", 1, "n/a"},
      {"t,j,x\n0,0,high\n", 2, "high"},
      {"t,j,x\n0,0,1\n1,0\n", 3, "`x` is empty"},
      {"t,j,x\n0,0,1\n0,5,0,1\n", 3, "4 cells.*decimal commas"},
      {"t;j;x\n0;0;1.500\n0,5;0;1\n", 3, "points and commas"},
      {"t\tx\n0\t999\n1\t1,234\n", 3, "thousands"},
      {"0\t0\t1 250\n1\t0\t2 300\n", 1, "has a space in it"},
      {"t\tx\n1 000\t1 250\n2 000\t2 300\n", 2, "has a space in it"},
      {"0\t0\t999\n1\t0\t2 300\n", 2, "not a plain number"},
      {"t;x\n0;1.234,5\n", 2, "not a plain number"},
      {"t,j,x\nInf,0,1\n", 2, "finite"},
      {"0,-1,1\n", 1, "from 0"},
      {"0,0.5,1\n", 1, "whole number"},
      {"t,j,x\n1,0,1\n\n0,0,1\n", 4, "t falls from 1 to 0"},
      {"t,j,x\n0,0,1\n0,2,1\n", 3, "rise by one"},
      {"t,j,x\n0,0,1\n1,1,1\n", 3, "same t"},
      {"t,j,x\n0,0,1\nt,j,x\n1,0,1\n", 3, "“t”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    gsize line = 99;
    g_test_message("file %u", i);
    g_assert_null(hy_arc_parse_csv(files[i].text, &line, &error));
    hy_assert_matches(error->message, files[i].words);
    g_assert_cmpuint(line, ==, files[i].line);
  }
}

static HyArc *random_arc(GRand *random) {
  const double special[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, DBL_MAX, 5e-324};
  HyArc *arc = hy_test_arc_new("a,z(1),z(2)", NULL, 0);
  double t = g_rand_double_range(random, -10, 10), j = g_rand_int_range(random, 0, 5);
  for (int row = g_rand_int_range(random, 1, 60); row > 0; row--) {
    double *columns = hy_arc_append(arc, t, j, HY_NO_BLOCK);
    columns[0] = hy_test_random_bits(random);
    columns[1] = g_rand_double(random);
    columns[2] = special[g_rand_int_range(random, 0, G_N_ELEMENTS(special))];
    if (g_rand_int_range(random, 0, 4) == 0)
      j++;
    else
      t += g_rand_double(random);
  }
  return arc;
}

static void test_round_trip(void) {
  for (guint seed = 0; seed < 200; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HyArc) arc = random_arc(random);
    g_autofree char *text = written(hy_arc_write_csv, arc);
    g_autoptr(HyArc) again = parse(text);
    g_assert_cmpstrv(again->column_names, arc->column_names);
    g_assert_cmpmem(again->rows, again->n_rows * again->stride * sizeof(double), arc->rows,
                    arc->n_rows * arc->stride * sizeof(double));
  }
}

static void test_names_stay_text(void) {
  const char *names[] = {"=1+1", "-h", "A(1,2)", "say \"%s\"", "@x", NULL};
  g_autoptr(HyArc) arc = hy_arc_new(names, NULL, 5);
  memset(hy_arc_append(arc, 0, 0, HY_NO_BLOCK), 0, 5 * sizeof(double));
  g_autofree char *text = written(hy_arc_write_csv, arc);
  g_assert_cmpstr(text, ==, "t,j,'=1+1,'-h,\"A(1,2)\",\"say \"\"%s\"\"\",'@x\n0,0,0,0,0,0,0\n");
  g_autoptr(HyArc) again = parse(text);
  g_assert_cmpstrv(again->column_names, names);
}

static void test_jump_table(void) {
  g_autoptr(HyArc) arc = hy_test_arc_new("v", clean_rows, 3);
  arc->block_names = g_strsplit("=bounce", ",", -1);
  arc->jump_blocks[0] = 0;
  g_autofree char *text = written(hy_arc_write_jumps_csv, arc);
  g_assert_cmpstr(text, ==, "t,j,block,flow_length,v,v+\n0.5,0,'=bounce,0.5,-4,3\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/csv/as-people-save-it", test_as_people_save_it);
  g_test_add_func("/csv/missing-j", test_missing_j);
  g_test_add_func("/csv/refusals", test_refusals);
  g_test_add_func("/csv/round-trip", test_round_trip);
  g_test_add_func("/csv/names-stay-text", test_names_stay_text);
  g_test_add_func("/csv/jump-table", test_jump_table);
  return g_test_run();
}
