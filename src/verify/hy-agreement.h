/* Private: how long two solutions of one problem stay close. */
#pragma once

#include "arc/hy-arc.h"

/* The share of its range by which a state may be off: about a pixel of a plot. */
#define HY_STATE_SHARE 1e-3

/* An arc, and a reference that has samples only at some of the arc's times and at its own jumps. */
typedef struct HyAgreement HyAgreement;

/* Borrows both, which must have rows. */
HyAgreement *hy_agreement_new(const HyArc *arc, const HyArc *reference);
void hy_agreement_free(HyAgreement *agreement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyAgreement, hy_agreement_free)

/* How far the time of an event near t may be off, in this arc. */
double hy_agreement_slack(const HyArc *arc, double t);

/* The first t, before `until`, at which one has a jump that the other lacks, or at which a state differs.
 * Otherwise `until`. */
double hy_agreement_of_jumps(const HyAgreement *agreement, double until);
double hy_agreement_of_state(const HyAgreement *agreement, guint state, double until);

/* The same for a state that differs at t, but by its range up to then: an error that grows without bound
 * widens the range of the whole arc, and so would excuse its own beginning. */
double hy_agreement_trace_back(HyAgreement *agreement, guint state, double t);

/* The time of the first Zeno point that the two pass with different values of the state; or infinity. */
double hy_agreement_of_limits(const HyAgreement *agreement, guint state);

/* Whether the state leaves its first value in the reference; and whether the two ever agree on how far. */
gboolean hy_agreement_sees_motion(const HyAgreement *agreement, guint state);
gboolean hy_agreement_shares_motion(const HyAgreement *agreement, guint state);
