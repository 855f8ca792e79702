#pragma once

#include "analysis/mixture.hpp"

namespace carom {

/// Follows a few thousand spheres of each species, by their ids, from where they were at one
/// moment.
class Displacements {
public:
    Displacements() = default;
    Displacements(const Snapshot& start, const Mixture& mixture);

    /// For each species of `mixture`: unwrapped, and less the drift of the centre of mass. Empty
    /// for a species that has none of the spheres followed.
    [[nodiscard]] std::vector<std::optional<double>> mean_squares(const Snapshot& now,
                                                                  const Mixture& mixture);

    template <class Archive>
    void serialize(Archive& archive) {
        archive(tracers_);
    }

private:
    struct Tracer {
        std::int64_t id;
        std::uint64_t place;  ///< Where it was last found.
        Vec3 start;
        double weight;  ///< The spheres that it stands for.

        template <class Archive>
        void serialize(Archive& archive) {
            archive(id, place, start, weight);
        }
    };

    [[nodiscard]] static const Particle* find(const Tracer& tracer, const Snapshot& now);
    void look_for_tracers(const Snapshot& now);

    std::vector<Tracer> tracers_;
};

}  // namespace carom
