#pragma once

#include "base/floats.hpp"
#include "physics/stepped/contact_model.hpp"
#include "physics/stepped/quad.hpp"

namespace carom::stepped {

/// A sphere's flight through a substep, as it starts.
struct FloatBody {
    Floats place;  ///< The position and the radius.
    Floats velocity;
    Floats rim;
};

/// A copy of the flights in floats and in `ContactUnits`, for twice the vector lanes. Pairs are
/// first tested with it, and the force law takes its velocities from it. It follows from the
/// bodies, so it is not saved.
class FloatBodies {
public:
    /// Copies flights. A loop is quicker with a writer of its own, which its stores cannot alias.
    struct alignas(32) Writer {
        Doubles origin;
        Doubles per_speed;
        double per_length;
        FloatBody* bodies;

        /// Returns the squares of the velocity's parts.
        Floats copy(std::uint32_t slot, const Body& body, const Spin& spin) const {
            const Floats velocity =
                __builtin_convertvector(quad(body.velocity) * per_speed, Floats);
            bodies[slot] = {
                __builtin_convertvector((quad(body.position) - origin) * per_length, Floats),
                velocity, __builtin_convertvector(quad(spin.rim) * per_speed, Floats)};
            return velocity * velocity;
        }
    };

    /// To be called when the neighbour list or the sleepers have changed.
    void reset(const Assembly& assembly, const Space& space, const ContactUnits& units);

    [[nodiscard]] Writer writer();
    /// To be called before all flights are copied. `allow_for` must then get the greatest squares
    /// that the writers have returned.
    void begin_copying() { top_speed_ = 0; }
    void allow_for(Floats squares) {
        top_speed_ = std::max(top_speed_, std::sqrt(squares[0] + squares[1] + squares[2]));
    }

    /// Takes the velocities of the ghosts.
    void copy_ghosts(const Assembly& assembly);

    [[nodiscard]] const FloatBody* bodies() const { return bodies_.data(); }
    [[nodiscard]] const ContactUnits& units() const { return units_; }
    // In those units.
    /// A bound on what rounding does to the distance of a pair.
    [[nodiscard]] float slack() const { return slack_; }
    [[nodiscard]] float top_speed() const { return top_speed_; }

private:
    LargeArray<FloatBody> bodies_;
    ContactUnits units_;
    Vec3 origin_{0};
    float slack_ = 0;
    float top_speed_ = 0;
};

/// A bound on the relative error of a few operations in floats.
inline constexpr float float_error = 0x1p-21F;

}  // namespace carom::stepped
