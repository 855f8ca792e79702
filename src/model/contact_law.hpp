#pragma once

#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// What two materials do when they touch.
struct ContactLaw {
    double restitution = 1;
    double restitution_falloff = 0;
    double friction = 0;
    double rolling_friction = 0;
    double tangential_restitution = 0;
    bool stick = false;

    [[nodiscard]] double restitution_at(double closing_speed) const {
        return restitution / (1 + restitution_falloff * closing_speed);
    }
    /// Whether an impact gives back all of its closing speed.
    [[nodiscard]] bool is_elastic() const { return restitution == 1 && restitution_falloff == 0; }
};

/// The law for every pair of a scene's materials, and for each against the walls.
class ContactLaws {
public:
    /// Elastic and smooth.
    ContactLaws() = default;
    explicit ContactLaws(const Snapshot& state);

    [[nodiscard]] const ContactLaw& between(int a, int b) const { return table_[a * count_ + b]; }
    /// A surface without a material takes the sphere's, except that it does not stick.
    [[nodiscard]] const ContactLaw& with_surface(int material, int surface) const {
        return surface > 0 ? between(material, surface) : with_bare_surface_[material];
    }
    [[nodiscard]] const ContactLaw& with_wall(int material) const {
        return with_surface(material, wall_);
    }

    // These cover only the materials that spheres, walls and obstacles really have.
    [[nodiscard]] double least_restitution() const { return least_restitution_; }
    [[nodiscard]] bool any_elastic() const { return any_elastic_; }
    [[nodiscard]] bool any_inelastic() const { return any_inelastic_; }
    [[nodiscard]] bool any_friction() const { return any_friction_; }
    [[nodiscard]] bool any_rolling_friction() const { return any_rolling_friction_; }
    [[nodiscard]] bool any_stick() const { return any_stick_; }
    [[nodiscard]] bool any_loss() const { return any_inelastic_ || any_friction_ || any_stick_; }

private:
    void survey(const Snapshot& state);

    std::vector<ContactLaw> table_{ContactLaw{}};
    std::vector<ContactLaw> with_bare_surface_{ContactLaw{}};
    int count_ = 1;
    int wall_ = 0;
    double least_restitution_ = 1;
    bool any_elastic_ = false;
    bool any_inelastic_ = false;
    bool any_friction_ = false;
    bool any_stick_ = false;
    bool any_rolling_friction_ = false;
};

}  // namespace carom
