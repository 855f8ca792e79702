#pragma once

#include "carom/arcball.hpp"

namespace carom {

/// An orientation as three gimbals hold it, in radians. The outer one turns by `yaw` about y, and
/// carries the middle one, which turns by `pitch` about its x. That carries the inner one, which
/// turns by `roll` about its z.
struct EulerAngles {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    /// With a pitch of at most a right angle. At exactly that, all of the turn is yaw.
    [[nodiscard]] static EulerAngles of(Quat orientation);

    [[nodiscard]] Quat orientation() const;
    /// Its columns are the axles of yaw, pitch and roll, in view axes.
    [[nodiscard]] Mat3 axles() const;
    /// Between the lines of the yaw's axle and the roll's: a right angle at rest, and 0 in a lock.
    [[nodiscard]] double angle_from_lock() const;
    [[nodiscard]] bool is_locked() const { return angle_from_lock() < 1e-6; }

    /// A drag across changes the yaw, one up or down the pitch, and one that starts on the rim the
    /// roll, each by twice its arc. The pitch catches at a lock, or no hand would hit it.
    [[nodiscard]] EulerAngles after(const Arcball::Drag& drag) const;
    /// A `share` of the way to `end`. Each angle takes its shorter way.
    [[nodiscard]] EulerAngles toward(const EulerAngles& end, double share) const;

    bool operator==(const EulerAngles&) const = default;
};

}  // namespace carom
