#include "render/coloring.hpp"

#include <numeric>

#include "camera/orbit_camera.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

/// Twice the root mean square, which few values pass, and at least twice `least`.
double top_of(std::span<const double> values, double least) {
    const double squares = std::transform_reduce(values.begin(), values.end(), values.begin(), 0.0);
    const double typical = std::sqrt(squares / std::max(1.0, static_cast<double>(values.size())));
    return std::max(typical, least) > 0 ? 2 * std::max(typical, least) : 1;
}

}  // namespace

void Coloring::begin(const Snapshot& snapshot, const View& view) {
    quantity_ = static_cast<ColorQuantity>(std::ranges::find(color_quantities, view.color) -
                                           color_quantities.begin());
    scale_ = {.quantity = view.color, .map = view.color_map};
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

void Coloring::finish(const Snapshot& snapshot, double mean_radius, bool steady) {
    if (quantity_ == ColorQuantity::speed || quantity_ == ColorQuantity::spin) {
        // Under gravity the scale holds at least a short fall, so that a pile at rest looks at
        // rest.
        const double fall = std::sqrt(length(snapshot.physics.gravity) * mean_radius);
        const bool turns = quantity_ == ColorQuantity::spin && mean_radius > 0;
        scale_.high = top_of(values_, turns ? fall / mean_radius : fall);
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
    if (steady && last_scale_ && last_scale_->quantity == scale_.quantity) {
        scale_.low = std::min(scale_.low, last_scale_->low);
        scale_.high = std::max(scale_.high, last_scale_->high);
    }
    const bool is_size = quantity_ == ColorQuantity::radius || quantity_ == ColorQuantity::mass;
    scale_.logarithmic = is_size && scale_.low > 0 && scale_.high >= 100 * scale_.low;
    if (!values_.empty()) last_scale_ = scale_;
}

}  // namespace carom
