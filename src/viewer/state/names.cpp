#include "viewer/state/names.hpp"

#include "base/translation.hpp"

namespace carom {
namespace {

const char* obstacle_kind(const Obstacle& obstacle) {
    if (obstacle.removed_at) return tr("Gate");
    if (obstacle.belt != Vec3{0}) return tr("Belt");
    const bool tapers = obstacle.high_radius && obstacle.high_radius != obstacle.radius;
    switch (obstacle.shape) {
        case ObstacleShape::sphere:
            return obstacle.hollow ? tr("Shell") : tr("Ball");
        case ObstacleShape::cylinder:
            if (tapers) return obstacle.hollow ? tr("Funnel") : tr("Cone");
            if (!obstacle.hollow) return tr("Cylinder");
            return obstacle.spin == Vec3{0} ? tr("Tube") : tr("Drum");
        case ObstacleShape::mesh:
            return tr("Mesh");
        case ObstacleShape::convex:
            return tr("Solid");
        default:
            return tr("Block");
    }
}

std::optional<std::string> own_name(const Scene& scene, SceneEntry entry) {
    if (entry.section == "obstacle") return scene.obstacles[entry.index].name;
    if (entry.section == "sensor") return scene.sensors[entry.index].name;
    if (entry.section == "inlet") return scene.inlets[entry.index].name;
    if (entry.section == "outlet") return scene.outlets[entry.index].name;
    return std::nullopt;
}

}  // namespace

std::string kind_label(const Scene& scene, SceneEntry entry) {
    if (entry.section == "obstacle") return obstacle_kind(scene.obstacles[entry.index]);
    if (entry.section == "sensor") return tr("Sensor");
    if (entry.section == "inlet") return tr("Inlet");
    return entry.section == "outlet" ? tr("Outlet") : tr("Walls");
}

std::string entry_label(const Scene& scene, SceneEntry entry) {
    const std::string kind = kind_label(scene, entry);
    if (const auto name = own_name(scene, entry)) return kind + ": " + tr_scene(*name);
    const bool is_alone = find_section(entry.section)->entries(scene) == 1;
    return is_alone ? kind : kind + ' ' + std::to_string(entry.index + 1);
}

}  // namespace carom
