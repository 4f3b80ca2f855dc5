#include "sweep-fixture.h"

HySweepView *sweep_view(Fixture *f) {
  return hy_test_find(f->view, HY_TYPE_SWEEP_VIEW, NULL);
}

void finish(Fixture *f) {
  settle(f);
  HY_WAIT_UNTIL(!hy_plot_page_is_behind(HY_PLOT_PAGE(sweep_view(f))));
  settle(f);
}

void open_sweep(Fixture *f, const char *kind, const char *vary, const char *measure) {
  hy_document_set_view(f->document, "sweep", kind);
  hy_document_set_view(f->document, "vary", vary);
  hy_document_set_view(f->document, "measure", measure);
  hy_plot_view_add_page(f->view, "sweep", hy_sweep_view_new(f->document));
  settle(f);
  g_action_group_activate_action(f->actions, "plot", g_variant_new_string("sweep"));
}
