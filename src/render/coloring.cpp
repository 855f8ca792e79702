#include "render/coloring.hpp"

#include <numeric>

#include "camera/orbit_camera.hpp"
#include "model/schema.hpp"
#include "render/typical_speed.hpp"

namespace carom {
namespace {

double root_mean_square(std::span<const double> values) {
    const double squares = std::transform_reduce(values.begin(), values.end(), values.begin(), 0.0);
    return std::sqrt(squares / std::max(1.0, static_cast<double>(values.size())));
}

}  // namespace

void Coloring::begin(const Snapshot& snapshot, const View& view) {
    quantity_ = static_cast<ColorQuantity>(std::ranges::find(color_quantities, view.color) -
                                           color_quantities.begin());
    scale_ = {.quantity = view.color, .map = view.color_map};
    given_ = view.color_range;
    column_ = {};
    if (quantity_ == ColorQuantity::column && snapshot.columns) {
        const auto found = std::ranges::find(*snapshot.columns, view.color, &Column::name);
        if (found != snapshot.columns->end()) column_ = found->values;
    }
    if (quantity_ == ColorQuantity::column && column_.size() != snapshot.spheres.size()) {
        quantity_ = ColorQuantity::speed;
        scale_.quantity = color_quantities[0];
    }
    const Space box = outer_box(snapshot);
    up_ = up_direction(view, snapshot.physics.gravity);
    floor_ = box.center() - up_ * box.size / 2.0;
    if (quantity_ == ColorQuantity::height) scale_.high = dot(magnitudes(up_), box.size);
    materials_ = material_colors(snapshot.materials);
    ramp_ = &ramp_of(view.color_map);
    values_.resize(snapshot.spheres.size());
}

void Coloring::fit(const Snapshot& snapshot, double mean_radius) {
    is_still_ = false;
    if (quantity_ == ColorQuantity::speed || quantity_ == ColorQuantity::spin) {
        // Under gravity the scale holds at least a short fall, so that a still pile looks still.
        const double fall = std::sqrt(length(snapshot.physics.gravity) * mean_radius);
        const bool turns = quantity_ == ColorQuantity::spin && mean_radius > 0;
        // Few values pass twice the root mean square.
        const double top =
            2 * std::max(root_mean_square(values_), turns ? fall / mean_radius : fall);
        is_still_ = !(top > 0);
        scale_.high = is_still_ ? 1 : top;
        scale_.open_ended = true;
    } else if (quantity_ == ColorQuantity::material) {
        scale_.materials_in_use.resize(materials_.size());
        for (const double number : values_)
            scale_.materials_in_use.at(static_cast<std::size_t>(number)) = true;
    } else if (quantity_ != ColorQuantity::height && !values_.empty()) {
        const auto [least, greatest] = std::ranges::minmax(values_);
        scale_.low = least;
        scale_.high = greatest;
    }
    fitted_ = scale_;
}

void Coloring::hold(const Snapshot& snapshot) {
    const bool is_speed = quantity_ == ColorQuantity::speed;
    if (!held_ || held_->scale.quantity != scale_.quantity) {
        // Spheres that start high up are about to be fast.
        if (is_speed && !is_still_) scale_.high = std::max(scale_.high, typical_speed(snapshot));
        if (values_.empty()) return;
        held_ = Held{scale_, !is_still_};
        if (is_still_) held_->scale.high = 0;
        return;
    }
    ColorScale& held = held_->scale;
    if (!values_.empty() && !is_still_) {
        // Speeds may grow until the typical one has the last colour, so that heat shows.
        const bool has_room = is_speed && held_->is_settled;
        held.low = std::min(held.low, scale_.low);
        held.high = std::max(held.high, has_room ? scale_.high / 2 : scale_.high);
    }
    if (is_still_ && held.high == 0) return;
    scale_.low = held.low;
    scale_.high = held.high;
}

void Coloring::finish(const Snapshot& snapshot, double mean_radius, bool steady) {
    fit(snapshot, mean_radius);
    if (steady) {
        hold(snapshot);
    } else if (!values_.empty()) {
        refit();
    }
    if (given_ && quantity_ != ColorQuantity::material) {
        scale_.low = given_->front();
        scale_.high = given_->back();
        scale_.open_ended = true;
    }
    const bool is_size = quantity_ == ColorQuantity::radius || quantity_ == ColorQuantity::mass;
    scale_.logarithmic = is_size && scale_.low > 0 && scale_.high >= 100 * scale_.low;
}

}  // namespace carom
