#include "render/force_chains.hpp"

#include <unordered_map>

namespace carom {
namespace {

/// In root mean squares of the force. A few contacts in a hundred lie above it.
constexpr double top_of_scale = 2.5;

/// Positive where it pushes, and negative where a stuck contact pulls.
double normal_force(const Contact& contact) {
    return -dot(contact.force, contact.normal);
}

double strength_of(const Contact* contact) {
    return std::abs(normal_force(*contact));
}

std::vector<const Contact*> loaded_contacts(const Snapshot& snapshot) {
    std::vector<const Contact*> loaded;
    if (!snapshot.contacts) return loaded;
    for (const Contact& contact : *snapshot.contacts) {
        if (strength_of(&contact) > 0) loaded.push_back(&contact);
    }
    return loaded;
}

double typical_force(const std::vector<const Contact*>& contacts) {
    double squares = 0;
    for (const Contact* contact : contacts) squares += std::pow(strength_of(contact), 2);
    return std::sqrt(squares / std::max(1.0, static_cast<double>(contacts.size())));
}

/// In radii of the smaller sphere. In 3D, thinner bars leave gaps to look through.
double half_width_of(double share, int dimensions) {
    return share * (dimensions == 2 ? 0.5 : 0.33);
}

/// In depth, the many weak contacts would hide the few chains that carry the load.
std::uint8_t opacity_of(double share, int dimensions) {
    const double least = dimensions == 2 ? 0.7 : 0.1;
    return static_cast<std::uint8_t>(255 *
                                     std::lerp(least, 1.0, glm::smoothstep(0.15, 0.6, share)));
}

}  // namespace

void ForceChains::gather(const Snapshot& snapshot, ColorMap map, const DrawContext& context) {
    std::vector<const Contact*> contacts = loaded_contacts(snapshot);
    const double top = top_of_scale * typical_force(contacts);
    scale_ = {.quantity = std::string(force_quantity),
              .map = map,
              .high = top,
              .open_ended = true,
              .reversed = context.palette.backdrop.g > 0.5};
    bars_.clear();
    if (contacts.empty()) return;
    if (contacts.size() > most_bars) {
        std::ranges::nth_element(contacts, contacts.begin() + most_bars, std::greater{},
                                 strength_of);
        contacts.resize(most_bars);
    }

    std::unordered_map<std::int64_t, const Particle*> by_id(snapshot.spheres.size());
    for (const Particle& sphere : snapshot.spheres) by_id.emplace(sphere.id, &sphere);
    const auto find = [&](std::int64_t id) {
        const auto found = by_id.find(id);
        return found == by_id.end() ? nullptr : found->second;
    };
    for (const Contact* contact : contacts) {
        const Particle* sphere = find(contact->id);
        if (!sphere) continue;
        const Particle* other =
            contact->other.kind == Partner::Kind::sphere ? find(contact->other.id) : nullptr;
        const double share = std::min(1.0, strength_of(contact) / top);
        const bool pulls = normal_force(*contact) < 0;
        if (pulls) scale_.negative = context.palette.tension;
        Rgba color = pulls ? context.palette.tension : color_along(scale_, share);
        color.a = opacity_of(share, context.box.dimensions);
        const double half_width = half_width_of(share, context.box.dimensions) *
                                  std::min(sphere->radius, (other ? other : sphere)->radius);
        const auto add = [&](Vec3 start, Vec3 end) {
            if (context.cut.hides((start + end) / 2.0)) return;
            bars_.push_back({context.placed(start), static_cast<float>(half_width / context.unit()),
                             context.placed(end), color});
        };

        const Vec3 touch = sphere->position + contact->normal * sphere->radius;
        if (other && distance(touch, other->position) < 1.5 * other->radius) {
            add(sphere->position, other->position);
            continue;
        }
        // At a boundary, or across a periodic side, each bar ends on its sphere's surface.
        add(sphere->position, touch);
        if (other) add(other->position, other->position - contact->normal * other->radius);
    }
}

}  // namespace carom
