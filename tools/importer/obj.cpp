#include "tools/importer/obj.hpp"

#include <charconv>
#include <map>

#include "sim/text/plural.hpp"
#include "tools/importer/conventions.hpp"
#include "tools/importer/finishes.hpp"
#include "tools/importer/polygon.hpp"
#include "tools/importer/refusal.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {
namespace {

/// The statements of a file, word by word.
class Statements {
public:
    explicit Statements(std::string_view text) : text_{text} {}

    /// Calls `read(keyword)` for each, and gives the line's number to any refusal.
    void for_each(const auto& read) {
        try {
            for (at_ = 0, line_ = 1; at_ < text_.size(); ++at_, ++line_) {
                if (const std::string_view keyword = word(); !keyword.empty()) {
                    read(keyword);
                }
                rest();
            }
        } catch (Refusal& refusal) {
            refusal.line = line_;
            throw;
        }
    }

    /// Empty at the end of the statement.
    std::string_view word() {
        skip_blanks();
        const std::size_t first = at_;
        // A comment begins only at a word's start: Windows once printed NaN as "1.#QNAN".
        while (at_ < text_.size() && text_[first] != '#' && !is_blank(text_[at_]) &&
               text_[at_] != '\n' && !continues()) {
            ++at_;
        }
        return text_.substr(first, at_ - first);
    }

    /// What is left of the line, without the blanks around it.
    std::string_view rest() {
        const std::size_t end = std::min(text_.find('\n', at_), text_.size());
        std::string_view left = text_.substr(at_, end - at_);
        at_ = end;
        left.remove_prefix(std::min(left.find_first_not_of(" \t"), left.size()));
        return left.substr(0, left.find_last_not_of(" \t") + 1);
    }

    std::size_t line() const { return line_; }

private:
    static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

    /// A backslash joins its line to the next.
    bool continues() const {
        if (text_[at_] != '\\') {
            return false;
        }
        const std::size_t after = text_.find_first_not_of(" \t", at_ + 1);
        return after != std::string_view::npos && text_[after] == '\n';
    }

    void skip_blanks() {
        for (; at_ < text_.size(); ++at_) {
            if (continues()) {
                at_ = text_.find('\n', at_);
                ++line_;
            } else if (!is_blank(text_[at_])) {
                return;
            }
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

template <class Number>
std::errc parse_whole_word(std::string_view word, Number& number) {
    if (word.starts_with('+') && !word.starts_with("+-")) {
        word.remove_prefix(1);
    }
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return end == word.data() + word.size() ? error : std::errc::invalid_argument;
}

double coordinate_from(std::string_view word) {
    double value = 0;
    const std::errc error = parse_whole_word(word, value);
    if (error == std::errc::invalid_argument && word.find(',') != std::string_view::npos) {
        refuse(
            "{} has a comma, which may be a decimal comma or a separator; write 1.5, with "
            "spaces between the numbers",
            io::in_quotes(word));
    }
    if (error == std::errc::invalid_argument) {
        refuse("{} is not a number", io::in_quotes(word));
    }
    if (error != std::errc{} || !std::isfinite(value)) {
        refuse("the coordinate {} is not a finite number", io::in_quotes(word));
    }
    return value;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

class ObjReader {
public:
    ObjReader(std::string_view text, Rules rules) : statements_{text}, rules_{rules} {}

    Model read() && {
        count();
        statements_.for_each([this](std::string_view keyword) {
            if (keyword == "v") {
                read_vertex();
            }
        });
        statements_.for_each([this](std::string_view keyword) { read_statement(keyword); });
        end_object();
        for (const auto& [name, place] : empties_) {
            add_empty(model_, name, {.origin = place});
        }
        gather_vertices(model_.solid);
        for (Marker& marker : model_.markers) {
            gather_vertices(marker.surface);
        }
        for (const auto& [cause, lines] : remarks_) {
            model_.warnings.push_back(fmt::format(
                "line {}{}: {}", lines.first,
                lines.count > 1 ? fmt::format(" and {} more", lines.count - 1) : "", cause));
        }
        return std::move(model_);
    }

private:
    struct Lines {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// Applies the limits before anything is stored.
    void count() {
        std::size_t vertices = 0;
        std::uint64_t triangles = 0;
        statements_.for_each([&](std::string_view keyword) {
            if (keyword == "v") {
                ++vertices;
            } else if ((keyword == "o" || keyword == "g") && follows_engines(rules_)) {
                note_name(statements_.rest());
            } else if (keyword == "f") {
                std::size_t corners = 0;
                while (!statements_.word().empty()) {
                    ++corners;
                }
                if (corners < 3 || corners > max_face_corners) {
                    refuse("a face needs from 3 to {} corners, and this one has {}",
                           io::with_commas(max_face_corners), io::with_commas(corners));
                }
                triangles += corners - 2;
            }
        });
        check_triangle_count(triangles);
        if (vertices > max_vertices) {
            refuse("it has {} vertices, and the limit is {}", io::with_commas(vertices),
                   io::with_commas(max_vertices));
        }
        vertices_.reserve(vertices);
        names_.resolve(model_.warnings);
    }

    void note_name(std::string_view name) {
        if (!is_plain_solid(name, rules_)) {
            const Role role = role_of(name);
            names_.add(name,
                       role == Role::solid || role == Role::platform || role == Role::waypoint);
        }
    }

    void read_vertex() {
        // A weight or a colour may follow the place.
        std::array<double, 7> numbers{};
        std::size_t count = 0;
        for (auto word = statements_.word(); !word.empty(); word = statements_.word(), ++count) {
            numbers[std::min(count, numbers.size() - 1)] = coordinate_from(word);
        }
        if (count < 3 || count > numbers.size()) {
            refuse("a vertex needs 3 coordinates, and this one has {}", count);
        }
        vertices_.push_back({numbers[0], numbers[1], numbers[2]});
    }

    void read_statement(std::string_view keyword) {
        if (keyword == "v") {
            ++vertices_so_far_;
        } else if (keyword == "f") {
            read_face();
            object_has_faces_ = true;
        } else if (keyword == "o") {
            end_object();
            object_ = solid_name_ = statements_.rest();
            choose_marker(object_);
            object_has_role_ = !marker_name_.empty() || is_plain_solid(object_, rules_);
            finish_ = object_finish_ = finish_named(object_, {});
        } else if (keyword == "g") {
            const std::string_view group = statements_.rest();
            solid_name_ = object_.empty() ? group : object_;
            if (!object_has_role_) {
                choose_marker(group);
            }
            finish_ = finish_named(group, object_finish_);
        } else if (is_one_of(keyword, {"l", "p", "curv", "curv2"})) {
            remark("points, lines and curves are not solid");
        } else if (is_one_of(keyword, {"surf", "call"})) {
            refuse("{} is not supported; export the level as one file of polygons",
                   io::in_quotes(keyword));
        } else if (!is_one_of(keyword, {"vt", "vn", "vp", "s", "usemtl", "mtllib", "cstype", "deg",
                                        "parm", "end"})) {
            // A mangled vertex or face must not pass for some exporter's own statement.
            if (keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
                refuse("{} is not a statement of OBJ", io::in_quotes(keyword));
            }
            remark("an unknown statement was skipped");
        }
    }

    /// OBJ has no empties, so an object of one vertex and no faces stands for one.
    void end_object() {
        const bool is_point = !object_has_faces_ && vertices_so_far_ == object_start_ + 1;
        if (is_point && !object_.empty() && rules_.has(Correction::level_markers)) {
            const Place place = vertices_[object_start_];
            if (role_here(object_) == Role::spawn) {
                model_.markers[markers_[object_]].frame = Frame{.origin = place};
            } else if (!marks(object_)) {
                empties_.emplace_back(object_, place);
            }
        }
        object_start_ = vertices_so_far_;
        object_has_faces_ = false;
    }

    std::string_view reason_for(std::string_view name) const {
        return follows_engines(rules_) ? names_.reason_for(name) : "";
    }

    /// Platforms need custom properties, which OBJ cannot hold.
    Role role_here(std::string_view name) const {
        if (is_plain_solid(name, rules_)) {
            return Role::solid;
        }
        const Role role = reason_for(name).empty() ? role_of(name) : Role::not_solid;
        return role == Role::platform || role == Role::waypoint ? Role::solid : role;
    }

    bool marks(std::string_view name) const { return role_here(name) != Role::solid; }

    void choose_marker(std::string_view name) {
        marker_name_ = marks(name) ? name : std::string_view{};
        if (!marker_name_.empty() && !markers_.contains(name)) {
            markers_[name] = add_marker(
                model_,
                {.name = std::string{name}, .role = role_here(name), .reason = reason_for(name)});
        }
    }

    /// A group is part of its object's ladder, and has its surface unless it names another.
    Finish finish_named(std::string_view name, Finish finish) {
        if (const std::string_view surface = surface_in_name(name); !surface.empty()) {
            finish.surface = add_surface(model_, surface, name);
        }
        if (finish.ladder == 0 && names_a_ladder(name)) {
            const auto known = ladders_.find(name);
            finish.ladder = known != ladders_.end() ? known->second : add_ladder(model_, name);
            if (finish.ladder != 0) {
                ladders_[name] = finish.ladder;
            }
        }
        return finish;
    }

    std::uint32_t vertex_of(std::string_view corner) const {
        std::int64_t index = 0;
        if (parse_whole_word(corner.substr(0, corner.find('/')), index) != std::errc{}) {
            refuse("{} is not the index of a vertex", io::in_quotes(corner));
        }
        const auto count =
            static_cast<std::int64_t>(index < 0 ? vertices_so_far_ : vertices_.size());
        if (index == 0 || index > count || index < -count) {
            refuse("index {} is out of range: there {} {}{}", index, count == 1 ? "is" : "are",
                   quantity(count, "vertex", "vertices"),
                   index < 0 ? " before it" : ", counted from 1");
        }
        return static_cast<std::uint32_t>(index < 0 ? count + index : index - 1);
    }

    void read_face() {
        face_.clear();
        for (auto word = statements_.word(); !word.empty(); word = statements_.word()) {
            face_.push_back(vertex_of(word));
        }
        Surface& surface =
            marker_name_.empty() ? model_.solid : model_.markers[markers_[marker_name_]].surface;
        const std::size_t first = surface.triangles.size();
        if (!splitter_.split(face_, vertices_, surface.triangles)) {
            remark("a face crosses itself, so what it covers is a guess");
        }
        finish_triangles(surface, first, finish_);
        name_solid(model_, solid_name_);
    }

    void gather_vertices(Surface& surface) const {
        for (const std::uint32_t index : renumber(surface.triangles)) {
            surface.vertices.push_back(vertices_[index]);
        }
    }

    void remark(std::string_view cause) {
        ++remarks_.try_emplace(cause, Lines{statements_.line()}).first->second.count;
    }

    Statements statements_;
    Rules rules_;
    Model model_;
    std::vector<Place> vertices_;
    std::size_t vertices_so_far_ = 0;
    std::string_view object_;
    std::string_view solid_name_;   ///< The object's, or in a file with none the group's.
    std::size_t object_start_ = 0;  ///< Its first vertex.
    bool object_has_faces_ = false;
    bool object_has_role_ = false;  ///< Which its groups then share.
    MeshNames names_;
    std::vector<std::pair<std::string_view, Place>> empties_;
    std::string_view marker_name_;  ///< Empty while faces are solid.
    std::map<std::string_view, std::size_t> markers_;
    Finish object_finish_;
    Finish finish_;
    std::map<std::string_view, std::size_t> ladders_;
    std::map<std::string_view, Lines> remarks_;
    std::vector<std::uint32_t> face_;
    FaceSplitter splitter_;
};

}  // namespace

Model read_obj(std::string_view text, Rules rules) {
    return ObjReader{text, rules}.read();
}

}  // namespace footfall::importer
