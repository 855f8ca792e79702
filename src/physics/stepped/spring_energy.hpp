#pragma once

#include <algorithm>

namespace carom::stepped {

/// Accounts for the energy that lasting contacts take from the spheres' motion.
///
/// What their springs do not hold at the end of a step has been dissipated. But contacts cannot
/// make energy, and smooth, elastic ones cannot lose any. Such a difference is an error of the
/// integration: it is never booked, and so it shows in the summary's `energy_error`.
struct SpringEnergy {
    double stored = 0;       ///< When it was last counted.
    double taken = 0;        ///< Since then.
    double unexplained = 0;  ///< Lost without a cause; negative if gained.

    /// Returns what has been dissipated since the last count.
    double count(double now_stored, bool may_dissipate) {
        const double lost = unexplained + taken - (now_stored - stored);
        const double dissipated = may_dissipate && lost > 0 ? lost : 0;
        // What a hardening or slipping spring would give back can only be estimated.
        const double overestimate = may_dissipate ? std::clamp(-lost, 0.0, now_stored / 2) : 0;
        *this = {now_stored - overestimate, 0, lost - dissipated + overestimate};
        return dissipated;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(stored, taken, unexplained);
    }
};

}  // namespace carom::stepped
