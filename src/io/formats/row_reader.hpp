#pragma once

#include <array>

#include "base/text.hpp"
#include "io/formats/cells.hpp"
#include "io/formats/fields.hpp"
#include "io/line_reader.hpp"
#include "io/particle_frame.hpp"

namespace carom {

struct RowLayout {
    std::vector<Field> fields;
    Dialect dialect;
    std::string_view authority;       ///< For the number of values, such as "as Properties says".
    bool ragged = false;              ///< Rows may lack extra columns at their end, or have more.
    bool has_points = false;          ///< A radius of 0 stands for none, as in LAMMPS.
    bool has_blank_ids = false;       ///< As spots do that belong to no track.
    bool has_atomic_numbers = false;  ///< In place of the names of species.
};

/// What a blank id is read as.
inline constexpr std::int64_t no_id = -1;

/// Turns the rows of one frame into spheres, for every format. `reader` serves to place errors.
class RowReader {
public:
    RowReader(const RowLayout& layout, const LineReader& reader, ParticleFrame& frame,
              std::size_t count);

    void add(std::string_view line);
    /// The number in the last row's column of this kind, if there is one.
    [[nodiscard]] std::optional<double> value(Quantity quantity) const;
    /// Hands over the extra columns, numbers the types that have names, and numbers the spheres
    /// afresh if ids repeat.
    void finish(Notes& notes);

private:
    static constexpr std::size_t absent = -1;

    struct Extra {
        std::size_t column;
        std::vector<double> values;
        std::size_t first_gap = 0;  // The line of the first cell that is no number.
        bool has_numbers = false;
    };

    [[nodiscard]] std::size_t column_of(Quantity quantity) const {
        return places_[static_cast<std::size_t>(quantity)];
    }
    bool parse_quickly(std::string_view line);
    void parse_slowly(std::string_view line);
    [[noreturn]] void refuse(std::size_t column, std::string_view expected) const;
    [[nodiscard]] double number(Quantity quantity) const;
    [[nodiscard]] Vec3 vector(Quantity first) const;
    [[nodiscard]] double positive(Quantity quantity, std::string_view expected) const;
    [[nodiscard]] std::int64_t integer(Quantity quantity, double least, double greatest,
                                       std::string_view expected) const;
    [[nodiscard]] double sphere_radius() const;
    std::int64_t sphere_id();
    int type_in(std::size_t column, std::string_view name);
    void number_named_types();
    std::string_view record_species(std::size_t column);
    void record_extras();

    const RowLayout& layout_;
    const LineReader& reader_;
    ParticleFrame& frame_;
    std::size_t count_;
    std::array<std::size_t, static_cast<std::size_t>(Quantity::extra)> places_{};
    std::vector<Extra> extras_;
    std::vector<std::string_view> cells_;
    std::vector<double> numbers_;                                // NaN for a cell that is none.
    std::map<std::string, std::uint32_t, std::less<>> species_;  // By each spelling.
    std::string last_spelling_;
    int named_types_ = 0;
};

void sort_by_id(ParticleFrame& frame);

}  // namespace carom
