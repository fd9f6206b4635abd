#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/state/value.hpp"
#include "tools/lib/cli/command.hpp"
#include "tools/lib/io/toml/toml.hpp"

namespace footfall::scenario {

/// Takes typed values out of a TOML table. It keeps the first error and gives harmless values from
/// then on, so that a caller reads a whole file and checks once.
class TableReader {
public:
    using Names = std::span<const std::string_view>;

    TableReader(const toml::table& table, std::optional<Error>& first_error)
        : table_{table}, first_error_{first_error} {}

    const toml::table& table() const { return table_; }
    bool has(std::string_view key) const { return table_.contains(key); }
    /// "file:line:column" of a key's value.
    std::string source(std::string_view key) const;

    void allow_only(std::initializer_list<std::string_view> keys);
    void require(std::initializer_list<std::string_view> keys);

    std::optional<double> number(std::string_view key, cli::Range range);
    std::optional<std::int64_t> whole(std::string_view key, std::int64_t min, std::int64_t max);
    /// A whole number of ticks, or a time.
    std::optional<std::uint64_t> ticks(std::string_view key, std::uint32_t tick_rate,
                                       std::uint64_t min, std::uint64_t max);
    /// A whole number, or its digits in a string, since TOML's integers have only 63 bits.
    std::optional<std::uint64_t> seed(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    /// A table of anything, for a script; empty if the key is absent.
    Table data(std::string_view key);
    /// An index into `names`.
    std::optional<std::size_t> choice(std::string_view key, Names names);
    /// The same for one name or a list of them.
    std::vector<std::size_t> each_choice(std::string_view key, std::string_view kind, Names names);
    /// A list of names, as a bit for the index of each.
    std::optional<std::uint32_t> choices(std::string_view key, std::string_view kind, Names names);

    /// A list of exactly `count` numbers; empty if the key is absent.
    std::vector<double> numbers(std::string_view key, std::size_t count, cli::Range range = {});
    /// A list of 1 to `max_count` lists of three numbers; empty if the key is absent.
    std::vector<std::array<double, 3>> points(std::string_view key, std::size_t max_count,
                                              cli::Range range = {});

    /// Reads each table of `[[key]]`, or of a list of inline tables.
    void for_each_table(std::string_view key, std::size_t max_count,
                        const std::function<void(TableReader&)>& read);
    TableReader nested(const toml::table& table) const { return {table, first_error_}; }

    /// Notes an error at a key's value, or at the table if it lacks the key.
    void refuse(std::string_view key, std::string_view message);
    void refuse(const toml::source_region& place, std::string_view message);
    void note(const Error& error);

private:
    double number_in(const toml::node& node, std::string_view key, cli::Range range);
    std::vector<double> numbers_in(const toml::node& node, std::string_view key, std::size_t count,
                                   cli::Range range);
    std::size_t choice_in(const toml::node& node, std::string_view kind, Names names);
    const toml::array* list(std::string_view key, std::string_view of, std::size_t max_count);

    const toml::table& table_;
    std::optional<Error>& first_error_;
};

}  // namespace footfall::scenario
