#pragma once

namespace carom::stepped {

/// The settings of one substep.
struct Substep {
    double time = 0;  ///< On the scene's clock, at its start.
    double duration = 0;
    double usual = 0;  ///< The duration where no speed or wall cuts it short.
    double rest_speed = 0;
    double smallest_radius = 0;
    double greatest_push = 0;
};

}  // namespace carom::stepped
