#pragma once

#include "model/contact_law.hpp"
#include "model/lesson.hpp"
#include "viewer/state/session.hpp"
#include "viewer/state/slider_scale.hpp"

namespace carom {

/// A control that one number sets.
struct Slider {
    double value = 0;  ///< As it is now, which the run may have changed.
    SliderScale scale;
    bool whole = false;
    std::optional<double> goal;  ///< Where the value is on its way to.
    std::string idle_because;    ///< Why it would do nothing, if so.
};

[[nodiscard]] bool is_vector(const KeyRef& key);
/// 0 if it is not set.
[[nodiscard]] Vec3 vector_at(const KeyRef& key, const Scene& scene);
/// The law of `[physics]`, a material or a pair, with the values that it inherits.
[[nodiscard]] ContactLaw law_at(const KeyRef& key, const Scene& scene);

/// Turns a document's controls into sliders. They span the values that it opened with, so that they
/// suit any units, and they end before a value would be refused.
class Sliders {
public:
    /// From the first frame of a document.
    explicit Sliders(Session& session);

    /// Nothing unless one number sets it. Gravity has its strength, `box.target_size` the volume,
    /// and a rotation its degrees.
    [[nodiscard]] std::optional<Slider> find(const Control& control) const;
    /// Along with whatever has to change for it to show.
    void set(const Control& control, double value);

    /// The scene as the document opened.
    [[nodiscard]] const Scene& opened() const { return *opened_; }

private:
    /// Of the spheres as they were at the start.
    struct Typical {
        double radius = 0.5;
        double mass = 1;
        double temperature = 1;
        double pressure = 1;
        double volume = 1;
        Vec3 size{1};

        [[nodiscard]] double speed() const { return std::sqrt(3 * temperature / mass); }
    };

    [[nodiscard]] std::optional<Slider> of_law(const KeyRef& key) const;
    [[nodiscard]] std::optional<Slider> of_box(const Control& control) const;
    [[nodiscard]] std::optional<Slider> of_group(const KeyRef& key) const;
    [[nodiscard]] std::optional<Slider> of_part(const Control& control) const;
    [[nodiscard]] std::optional<Slider> of_number(const KeyRef& key) const;
    [[nodiscard]] SliderScale side_scale(int axis) const;
    [[nodiscard]] double strongest_gravity() const;
    /// The numbers of the key's value at the start, or now if its entry is newer.
    [[nodiscard]] std::vector<double> at_opening(const KeyRef& key) const;
    void set_gas_temperature(double temperature);
    void set_part(const Control& control, double value);

    Session& session_;
    std::shared_ptr<const Scene> opened_;
    Typical typical_;
    double last_temperature_ = 0;  // That was asked for.
    std::uint64_t temperature_revision_ = 0;
};

}  // namespace carom
