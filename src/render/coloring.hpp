#pragma once

#include "render/color_scale.hpp"

namespace carom {

/// Colours the spheres of a snapshot by the view's quantity. A million spheres are too many to read
/// twice, so the caller goes through them, and then asks for their colours.
class Coloring {
public:
    /// The snapshot must outlive the calls to `read`. A column that it lacks is taken for speed.
    void begin(const Snapshot& snapshot, const View& view);
    void read(std::size_t index, const Particle& sphere) {
        values_[index] = value_of(index, sphere);
    }
    /// Chooses the scale, unless the view gives it. With `steady` it is held from one snapshot to
    /// the next, and only widens where the spheres have left it.
    void finish(const Snapshot& snapshot, double mean_radius, bool steady);

    /// For the first snapshot of another run.
    void forget_scale() { held_.reset(); }
    /// Fits the held scale to the last snapshot.
    void refit() { held_ = Held{fitted_, true}; }

    [[nodiscard]] const ColorScale& scale() const { return scale_; }
    /// The scale that would suit the last snapshot alone.
    [[nodiscard]] const ColorScale& fitted() const { return fitted_; }
    [[nodiscard]] Rgba color_of(std::size_t index) const {
        const double value = values_[index];
        if (quantity_ == ColorQuantity::material)
            return materials_[static_cast<std::size_t>(value)];
        return ramp_color(*ramp_, scale_.share_of(value));
    }

private:
    /// In the order of `color_quantities`.
    enum class ColorQuantity { speed, material, radius, mass, spin, height, column };

    struct Held {
        ColorScale scale;
        bool is_settled;  ///< False if it was chosen while nothing moved.
    };

    void fit(const Snapshot& snapshot, double mean_radius);
    void hold(const Snapshot& snapshot);

    [[nodiscard]] double value_of(std::size_t index, const Particle& sphere) const {
        switch (quantity_) {
            case ColorQuantity::speed:
                return length(sphere.velocity);
            case ColorQuantity::material:
                return sphere.material;
            case ColorQuantity::radius:
                return sphere.radius;
            case ColorQuantity::mass:
                return sphere.mass;
            case ColorQuantity::spin:
                return length(sphere.spin);
            case ColorQuantity::height:
                return dot(up_, sphere.position - floor_);
            case ColorQuantity::column:
                return column_[index];
        }
        return 0;
    }

    ColorQuantity quantity_ = ColorQuantity::speed;
    std::span<const double> column_;
    Vec3 up_{0};
    Vec3 floor_{0};
    std::vector<double> values_;
    std::vector<Rgba> materials_;
    const Ramp* ramp_ = nullptr;
    ColorScale scale_;
    ColorScale fitted_;
    bool is_still_ = false;
    std::optional<std::array<double, 2>> given_;
    std::optional<Held> held_;
};

}  // namespace carom
