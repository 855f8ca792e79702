#pragma once

#include <memory>
#include <span>

#include "base/saved_fields.hpp"
#include "model/groups.hpp"
#include "model/space.hpp"

namespace carom {

/// All that a run keeps for each sphere beside its solver: the id and type, the columns of an
/// import, and where measuring began. Rows are in the order of the output, and a solver knows a
/// sphere only by its row. Copies share their memory until one of them changes.
class SphereTable {
public:
    SphereTable() = default;
    /// `start` holds the scene's spheres as they have been placed.
    SphereTable(const Scene& scene, const Snapshot& start);

    [[nodiscard]] std::size_t size() const { return labels_->size(); }
    [[nodiscard]] std::int64_t id_at(std::size_t row) const { return (*labels_)[row].id; }
    /// The next sphere's id, unless that follows from the ids that are present.
    [[nodiscard]] std::optional<std::int64_t> next_id() const;
    /// Null if there are none.
    [[nodiscard]] const std::shared_ptr<const std::vector<Column>>& columns() const {
        return columns_;
    }
    /// The unwrapped positions that displacements are measured from.
    [[nodiscard]] std::span<const Vec3> origins() const { return *origins_; }

    /// Gives a sphere that has its row for an id its true id and type.
    void label(Particle& sphere) const {
        const Label& row = (*labels_)[sphere.id];
        sphere.id = row.id;
        sphere.type = row.type;
    }
    /// Likewise for a contact or a collision.
    template <class Touch>
    void label(Touch& touch) const {
        touch.id = id_at(touch.id);
        if (touch.other.kind == Partner::Kind::sphere) touch.other.id = id_at(touch.other.id);
    }

    /// `size()` for an id that no sphere has.
    [[nodiscard]] std::vector<std::size_t> find(std::span<const std::int64_t> ids) const;
    /// The rows of those that are left of a fill, or of the import.
    [[nodiscard]] Group rows_of(Group at_start) const;

    /// Appends rows for these spheres, and gives them fresh ids.
    void insert(std::span<Particle> spheres, const Space& space);
    /// Keeps these rows, in rising order, and drops the others.
    void keep(std::span<const std::size_t> rows);
    /// Drops the rows that these spheres have for ids, in rising order.
    void remove(std::span<const Particle> spheres);
    void set_type(std::size_t row, int type);
    /// For a sphere that is moved by an edit, which is no displacement.
    void shift_origin(std::size_t row, Vec3 shift);
    void reset_origins(const Snapshot& state);

    /// What a snapshot does not hold.
    void save(FieldWriter& write) const;
    void load(FieldReader& read);

private:
    struct Label {
        std::int64_t id;
        int type;
        std::uint32_t serial;  ///< Its row at the start. All later spheres have one past the last.
    };

    std::shared_ptr<std::vector<Label>> labels_;
    std::shared_ptr<std::vector<Vec3>> origins_;
    std::shared_ptr<const std::vector<Column>> columns_;
    std::uint32_t later_serial_ = 0;
    std::int64_t next_id_ = 1;
};

}  // namespace carom
