#include "sim/state/game_words.hpp"

#include <algorithm>

#include "sim/state/declarations.hpp"

namespace footfall {
namespace {

/// With no `out`, it only counts.
class GameWriter {
public:
    explicit GameWriter(std::uint32_t* out) : out_{out} {}

    std::size_t size() const { return size_; }

    void write(const GameState& game) {
        wide(game.secret_seed);
        word(game.stage == GameStage::started ? 1 : 0);
        write(game.params);
        word(game.last_entity_id);
        write(game.match);
        write(game.players);
        word(game.entities.size());
        for (const Rows& rows : game.entities) {
            write(rows);
        }
        write(game.event_words);
        word(game.result ? 1 : 0);
        if (game.result) {
            write(*game.result);
        }
    }

private:
    void word(std::uint64_t value) {
        if (out_ != nullptr) {
            out_[size_] = static_cast<std::uint32_t>(value);
        }
        ++size_;
    }

    void wide(std::uint64_t value) {
        word(value);
        word(value >> 32U);
    }

    void write(const std::vector<std::uint32_t>& words) {
        word(words.size());
        if (out_ != nullptr) {
            std::ranges::copy(words, out_ + size_);
        }
        size_ += words.size();
    }

    void write(const Rows& rows) {
        word(rows.width);
        write(rows.ids);
        write(rows.words);
    }

    void write(std::monostate /*nil*/) {}
    void write(bool flag) { word(flag ? 1 : 0); }
    void write(std::int64_t number) { wide(static_cast<std::uint64_t>(number)); }
    void write(double number) { wide(std::bit_cast<std::uint64_t>(number)); }

    void write(Vec3 vector) {
        for (const float part : {vector.x, vector.y, vector.z}) {
            word(std::bit_cast<std::uint32_t>(part));
        }
    }

    void write(const std::string& text) {
        const std::size_t words = 1 + (text.size() + 3) / 4;
        if (out_ != nullptr) {
            put_text(text, {out_ + size_, words});
        }
        size_ += words;
    }

    // NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
    void write(const List& list) {
        word(list.size());
        for (const Value& item : list) {
            write_value(item);
        }
    }

    void write(const Table& table) {
        word(table.size());
        for (const NamedValue& entry : table) {
            write(entry.name);
            write_value(entry.value);
        }
    }

    void write_value(const Value& value) {
        word(value.data.index());
        std::visit([&](const auto& held) { write(held); }, value.data);
    }
    // NOLINTEND(misc-no-recursion)

    std::uint32_t* out_;
    std::size_t size_ = 0;
};

/// After the first fault it reads only zeroes.
class GameReader {
public:
    explicit GameReader(ConstRow words) : words_{words} {}

    bool is_sound() const { return sound_; }
    ConstRow rest() const { return words_; }

    GameState game() {
        GameState game;
        game.secret_seed = wide();
        game.stage = count(1) == 1 ? GameStage::started : GameStage::created;
        game.params = checked_table();
        game.last_entity_id = word();
        game.match = words();
        game.players = rows();
        game.entities.resize(count(max_declared_kinds));
        for (Rows& kind : game.entities) {
            kind = rows();
        }
        game.event_words = words();
        if (count(1) == 1) {
            game.result = checked_table();
        }
        return game;
    }

private:
    void require(bool condition) {
        sound_ = sound_ && condition;
        words_ = sound_ ? words_ : ConstRow{};
    }

    ConstRow take(std::size_t size) {
        require(size <= words_.size());
        const ConstRow taken = words_.first(sound_ ? size : 0);
        words_ = words_.subspan(taken.size());
        return taken;
    }

    std::uint32_t word() {
        const ConstRow taken = take(1);
        return taken.empty() ? 0 : taken[0];
    }

    std::uint64_t wide() {
        const std::uint64_t low = word();
        return low | std::uint64_t{word()} << 32U;
    }

    std::uint32_t count(std::size_t limit) {
        const std::uint32_t value = word();
        require(value <= limit);
        return sound_ ? value : 0;
    }

    std::vector<std::uint32_t> words() {
        const ConstRow taken = take(word());
        return {taken.begin(), taken.end()};
    }

    Rows rows() {
        Rows rows{.width = count(max_row_words), .ids = words(), .words = words()};
        require(std::uint64_t{rows.width} * rows.size() == rows.words.size() &&
                std::ranges::adjacent_find(rows.ids, std::greater_equal{}) == rows.ids.end());
        return rows;
    }

    std::string text() {
        const std::size_t size = count(max_table_bytes);
        const ConstRow letters = take((size + 3) / 4);
        return sound_ ? std::string{reinterpret_cast<const char*>(letters.data()), size} : "";
    }

    Table checked_table() {
        Table read = table(1);
        require(check_table(read).has_value());
        return read;
    }

    // NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
    Table table(std::size_t depth) {
        Table table;
        for (std::uint32_t left = count(max_table_bytes); left > 0 && sound_; --left) {
            table.push_back({.name = text(), .value = value(depth)});
        }
        return table;
    }

    List list(std::size_t depth) {
        List list;
        for (std::uint32_t left = count(max_table_bytes); left > 0 && sound_; --left) {
            list.push_back(value(depth));
        }
        return list;
    }

    Value value(std::size_t depth) {
        const auto real = [&] { return std::bit_cast<float>(word()); };
        require(depth <= max_value_depth);
        // In the order of the variant's types.
        switch (count(std::variant_size_v<decltype(Value::data)> - 1)) {
            case 0:
                return {};
            case 1:
                return {count(1) == 1};
            case 2:
                return {static_cast<std::int64_t>(wide())};
            case 3:
                return {std::bit_cast<double>(wide())};
            case 4:
                return {text()};
            case 5:
                return {Vec3{real(), real(), real()}};
            case 6:
                return {list(depth + 1)};
            default:
                return {table(depth + 1)};
        }
    }
    // NOLINTEND(misc-no-recursion)

    ConstRow words_;
    bool sound_ = true;
};

}  // namespace

std::size_t room_for_game(const GameState& game) {
    GameWriter counter{nullptr};
    if (game.stage != GameStage::none) {
        counter.write(game);
    }
    return counter.size();
}

std::uint32_t* write_game(const GameState& game, std::uint32_t* out) {
    GameWriter writer{out};
    writer.write(game);
    return out + writer.size();
}

Result<> read_game(ConstRow& words, GameState& game) {
    GameReader reader{words};
    game = reader.game();
    words = reader.rest();
    return reader.is_sound() ? Result<>{} : fail("the saved state of the game's script is damaged");
}

}  // namespace footfall
