#pragma once

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "io/lammps_job.hpp"
#include "model/schema.hpp"

namespace carom {

/// A job while it is being written.
struct LammpsScript {
    LammpsJob job;
    double duration = 0;
    /// Commands for later in the run, by their time on the scene's clock.
    std::multimap<double, std::string> later;

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        job.script += fmt::format(format, std::forward<Values>(values)...) + '\n';
    }
};

/// Spheres of one material and about one mass, which are one of the job's types. A spring's damping
/// must suit the masses on it.
struct LammpsKind {
    int material = 0;
    double lightest = HUGE_VAL;
    double heaviest = 0;

    [[nodiscard]] double mass() const { return std::sqrt(lightest * heaviest); }
};

[[nodiscard]] inline KeyError cannot_export(const std::string& path, std::string_view what,
                                            std::string_view remedy) {
    return {path, fmt::format("a LAMMPS job cannot carry {}; {}", what, remedy)};
}

}  // namespace carom
