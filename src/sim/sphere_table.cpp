#include "sim/sphere_table.hpp"

#include <unordered_map>
#include <utility>

namespace carom {
namespace {

/// The import's columns for all of a scene's spheres; the others get 0.
std::shared_ptr<const std::vector<Column>> columns_of(const Scene& scene) {
    if (!scene.imported || !scene.imported->columns) return nullptr;
    if (import_group(scene).count == sphere_count(scene)) return scene.imported->columns;
    auto columns = std::make_shared<std::vector<Column>>(*scene.imported->columns);
    for (Column& column : *columns) {
        column.values.insert(column.values.begin(), import_group(scene).first, 0);
        column.values.resize(sphere_count(scene));
    }
    return columns;
}

/// Copies an array that another table shares, so that it can be changed.
template <class Array>
Array& unshared(std::shared_ptr<Array>& array) {
    if (array.use_count() > 1) array = std::make_shared<Array>(*array);
    return *array;
}

template <class Item>
std::vector<Item> in_rows(const std::vector<Item>& items, std::span<const std::size_t> rows) {
    std::vector<Item> kept;
    kept.reserve(rows.size());
    for (const std::size_t row : rows) kept.push_back(items[row]);
    return kept;
}

}  // namespace

SphereTable::SphereTable(const Scene& scene, const Snapshot& start)
    : labels_(std::make_shared<std::vector<Label>>()),
      columns_(columns_of(scene)),
      next_id_(scene.next_id.value_or(1)) {
    labels_->reserve(start.spheres.size());
    for (const Particle& sphere : start.spheres) {
        labels_->push_back({sphere.id, sphere.type, later_serial_++});
        next_id_ = std::max(next_id_, sphere.id + 1);
    }
    reset_origins(start);
}

std::vector<std::size_t> SphereTable::find(std::span<const std::int64_t> ids) const {
    std::unordered_map<std::int64_t, std::size_t> wanted;
    for (const std::int64_t id : ids) wanted.emplace(id, size());
    for (std::size_t row = 0; row < size(); ++row) {
        if (const auto found = wanted.find(id_at(row)); found != wanted.end()) found->second = row;
    }
    std::vector<std::size_t> rows;
    rows.reserve(ids.size());
    for (const std::int64_t id : ids) rows.push_back(wanted[id]);
    return rows;
}

Group SphereTable::rows_of(Group at_start) const {
    const auto row = [&](std::size_t serial) -> std::size_t {
        return std::ranges::lower_bound(*labels_, serial, {}, &Label::serial) - labels_->begin();
    };
    return {row(at_start.first), row(at_start.first + at_start.count) - row(at_start.first)};
}

void SphereTable::insert(std::span<Particle> spheres, const Space& space) {
    for (Particle& sphere : spheres) {
        sphere.id = next_id_++;
        unshared(labels_).push_back({sphere.id, sphere.type, later_serial_});
        unshared(origins_).push_back(space.unwrapped(sphere));
    }
    if (!columns_ || spheres.empty()) return;
    auto columns = std::make_shared<std::vector<Column>>(*columns_);
    for (Column& column : *columns) column.values.resize(size());
    columns_ = std::move(columns);
}

void SphereTable::keep(std::span<const std::size_t> rows) {
    labels_ = std::make_shared<std::vector<Label>>(in_rows(*labels_, rows));
    origins_ = std::make_shared<std::vector<Vec3>>(in_rows(*origins_, rows));
    if (!columns_) return;
    auto columns = std::make_shared<std::vector<Column>>();
    for (const Column& column : *columns_)
        columns->push_back({column.name, in_rows(column.values, rows)});
    columns_ = rows.empty() ? nullptr : std::move(columns);
}

void SphereTable::remove(std::span<const Particle> spheres) {
    if (spheres.empty()) return;
    std::vector<std::size_t> kept;
    kept.reserve(size());
    for (std::size_t row = 0; row < size(); ++row) {
        const std::size_t passed = row - kept.size();
        if (passed == spheres.size() || std::cmp_not_equal(spheres[passed].id, row))
            kept.push_back(row);
    }
    keep(kept);
}

std::optional<std::int64_t> SphereTable::next_id() const {
    const auto is_newest = [&](const Label& label) { return label.id == next_id_ - 1; };
    if (next_id_ == 1 || std::any_of(labels_->rbegin(), labels_->rend(), is_newest))
        return std::nullopt;
    return next_id_;
}

void SphereTable::set_type(std::size_t row, int type) {
    unshared(labels_)[row].type = type;
}

void SphereTable::shift_origin(std::size_t row, Vec3 shift) {
    unshared(origins_)[row] += shift;
}

void SphereTable::save(FieldWriter& write) const {
    write("run.next_id", next_id_);
    write.column("run.origins", *origins_);
}

void SphereTable::load(FieldReader& read) {
    const std::int64_t first_free = next_id_;
    read("run.next_id", next_id_);
    next_id_ = std::max(next_id_, first_free);
    read.column("run.origins", unshared(origins_));
}

void SphereTable::reset_origins(const Snapshot& state) {
    const Space space(state);
    origins_ = std::make_shared<std::vector<Vec3>>();
    origins_->reserve(state.spheres.size());
    for (const Particle& sphere : state.spheres) origins_->push_back(space.unwrapped(sphere));
}

}  // namespace carom
