#include "app/explore/hy-view-switcher.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "app/widgets/hy-button-row.h"
#include "app/widgets/hy-focus.h"
#include "view/hy-view-kinds.h"

#define ACTION "win.plot"

struct _HyViewSwitcher {
  AdwBin parent;
  HyExplorer *explorer;
  GPtrArray *buttons; /* for each group, or for each kind */
  const HyViewKind *last_seen[HY_N_VIEW_GROUPS], *targets[HY_N_VIEW_GROUPS];
};

G_DEFINE_FINAL_TYPE(HyViewSwitcher, hy_view_switcher, ADW_TYPE_BIN)

static const char *translate(const char *title) {
  return g_dpgettext2(GETTEXT_PACKAGE, "view", title);
}

void hy_view_menu_fill(GMenu *menu) {
  for (HyViewGroup group = 0; group < HY_N_VIEW_GROUPS; group++) {
    g_autoptr(GMenu) section = g_menu_new();
    for (guint i = 0; hy_view_kind_at(i); i++) {
      g_autofree char *action = g_strconcat(ACTION "::", hy_view_kind_at(i)->name, NULL);
      if (hy_view_kind_at(i)->group == group)
        g_menu_append(section, translate(hy_view_kind_at(i)->title), action);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  }
}

static const HyViewKind *kind_in_sight(HyViewSwitcher *self) {
  return hy_explorer_get_view(self->explorer)->kind;
}

static gboolean is_offered(HyViewSwitcher *self, const HyViewKind *kind) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  return kind == kind_in_sight(self) ||
         hy_view_kind_applies(kind, hy_document_get_model(hy_explorer_get_document(self->explorer)),
                              main ? main->origin.arc : NULL);
}

/* NULL if the group has nothing to offer. */
static const HyViewKind *find_target(HyViewSwitcher *self, HyViewGroup group) {
  if (self->last_seen[group] && is_offered(self, self->last_seen[group]))
    return self->last_seen[group];
  for (guint i = 0; hy_view_kind_at(i); i++)
    if (hy_view_kind_at(i)->group == group && is_offered(self, hy_view_kind_at(i)))
      return hy_view_kind_at(i);
  return NULL;
}

static void show_groups(HyViewSwitcher *self) {
  self->last_seen[kind_in_sight(self)->group] = kind_in_sight(self);
  for (HyViewGroup group = 0; group < HY_N_VIEW_GROUPS; group++) {
    const HyViewKind *target = find_target(self, group);
    hy_part_set_visible(self->buttons->pdata[group], target != NULL);
    if (target && target != self->targets[group])
      gtk_actionable_set_action_target(self->buttons->pdata[group], "s", target->name);
    self->targets[group] = target;
  }
}

static gboolean is_member(HyViewSwitcher *self, const HyViewKind *kind) {
  return kind->group == kind_in_sight(self)->group && is_offered(self, kind);
}

static void show_members(HyViewSwitcher *self) {
  guint count = 0;
  for (guint i = 0; i < self->buttons->len; i++) {
    hy_part_set_visible(self->buttons->pdata[i], is_member(self, hy_view_kind_at(i)));
    count += is_member(self, hy_view_kind_at(i));
  }
  hy_part_set_visible(adw_bin_get_child(ADW_BIN(self)), count > 1);
}

static void add_button(HyViewSwitcher *self, const char *title, const char *description, const char *target) {
  GtkToggleButton *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", translate(title), "tooltip-text", _(description), NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", target);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), ACTION);
  hy_button_row_append(HY_BUTTON_ROW(adw_bin_get_child(ADW_BIN(self))), button);
  g_ptr_array_add(self->buttons, button);
}

static void make_menu(GtkMenuButton *button, gpointer data) {
  if (gtk_menu_button_get_menu_model(button))
    return;
  g_autoptr(GMenu) menu = g_menu_new();
  hy_view_menu_fill(menu);
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

GtkWidget *hy_view_switcher_new(HyExplorer *explorer, HySwitching switching) {
  GtkWidget *more =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic", "has-frame", FALSE, NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(more), make_menu, NULL, NULL);
  hy_widget_describe(more, _("All Views"), NULL);
  HyViewSwitcher *self = g_object_new(HY_TYPE_VIEW_SWITCHER, "child", hy_button_row_new(more), NULL);
  self->explorer = g_object_ref(explorer);
  for (HyViewGroup group = 0; switching == HY_SWITCH_GROUPS && group < HY_N_VIEW_GROUPS; group++)
    add_button(self, hy_view_group_info(group)->title, hy_view_group_info(group)->description, "");
  for (guint i = 0; switching == HY_SWITCH_MEMBERS && hy_view_kind_at(i); i++)
    add_button(self, hy_view_kind_at(i)->title, hy_view_kind_at(i)->description, hy_view_kind_at(i)->name);
  gtk_widget_add_css_class(GTK_WIDGET(self), switching == HY_SWITCH_GROUPS ? "view-groups" : "view-members");
  void (*show)(HyViewSwitcher *) = switching == HY_SWITCH_GROUPS ? show_groups : show_members;
  g_signal_connect_object(explorer, "changed", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
  show(self);
  return GTK_WIDGET(self);
}

static void hy_view_switcher_dispose(GObject *object) {
  HyViewSwitcher *self = HY_VIEW_SWITCHER(object);
  if (self->explorer)
    g_signal_handlers_disconnect_by_data(self->explorer, self);
  g_clear_object(&self->explorer);
  g_clear_pointer(&self->buttons, g_ptr_array_unref);
  G_OBJECT_CLASS(hy_view_switcher_parent_class)->dispose(object);
}

static void hy_view_switcher_class_init(HyViewSwitcherClass *class) {
  G_OBJECT_CLASS(class)->dispose = hy_view_switcher_dispose;
}

static void hy_view_switcher_init(HyViewSwitcher *self) {
  self->buttons = g_ptr_array_new();
}
