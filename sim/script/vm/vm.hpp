#pragma once

// A Lua 5.4 that gives the same results on every platform, and that no script can escape, hang or
// hide state in. It knows nothing of the game.
//
// The host adds its functions and types, and loads the script. From then on all that exists is
// frozen, and each `run` works in an arena that is emptied afterwards.
//
// An error leaves the host's functions as a C++ exception, so destructors run; do not catch it.
// WebAssembly has no exceptions and skips them, so there a destructor must do nothing that
// matters but free memory. Put what must be undone around `run`, which always returns.

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim/result.hpp"
#include "sim/script/vm/limits.hpp"
#include "sim/script/vm/value.hpp"

namespace footfall::script {

class Vm;
struct Sandbox;

struct SourceFile {
    std::string_view name;  ///< As "main.lua" or "modes/ctf.lua".
    std::string_view text;
};

struct Location {
    std::string file;  ///< Empty if no Lua function is involved.
    int line = 0;
    bool operator==(const Location&) const = default;
};

struct ScriptError {
    Location where;
    std::string message;  ///< It may hold any bytes that the script chose.
    bool operator==(const ScriptError&) const = default;
};

/// "main.lua:12: attempt to compare nil with number".
std::string to_string(const ScriptError& error);

/// "; did you mean 'health'?", or nothing if no known name is near.
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

struct Outcome {
    bool ok = true;                 ///< If not, `Vm::error` says why.
    std::int64_t instructions = 0;  ///< At most the budget, and with those of nested runs.
};

/// The arguments of a call from Lua to the host, counted from 0. A method's first is its handle.
class Call {
public:
    Vm& vm() const;
    int size() const { return size_; }
    /// Nil past the last.
    Value operator[](int index) const;

    // As `Vm::to_integer` and its kin, with errors that name the function and the argument.
    std::int64_t integer(int index) const;
    double number(int index) const;
    Vec3 vec3(int index) const;
    std::string_view text(int index) const;
    Value table(int index) const;
    Value function(int index) const;
    Handle handle(int index, std::uint16_t type) const;

    /// One of the values given to `Vm::bind`.
    Value bound(int index) const;
    /// Adds a result after the one that the function returns.
    void also_return(Value value);

private:
    friend struct Sandbox;
    Call(Sandbox& sandbox, int size) : sandbox_{sandbox}, size_{size} {}
    std::string describe(int index) const;

    Sandbox& sandbox_;
    int size_;
};

using HostFunction = std::function<Value(Call&)>;

/// What the handles of one type do. Whatever is left empty is an error for the script to try.
struct HandleType {
    std::string name;    ///< For errors and `tostring`, which gives "player 3".
    std::string advice;  ///< Ends the error for an unknown field, as "declare it in state.player".

    /// `field` is the number that was given to `Vm::add_field`.
    std::function<Value(Handle, int field)> get;
    std::function<void(Handle, int field, Value)> set;

    /// With these it is an array, for `#`, `ipairs`, `pairs` and `table`. `index` counts from 0 and
    /// is below the length: past the end a script reads nil, and cannot write.
    std::function<int(Handle)> length;
    std::function<Value(Handle, int index)> get_at;
    std::function<void(Handle, int index, Value)> set_at;
};

enum class Access : std::uint8_t { read, read_write };

struct VmOptions {
    /// Receives each line that the script prints.
    std::function<void(std::string_view)> print;
    /// Ends the error for a write to what is frozen, by saying how to declare state.
    std::string state_advice;
    /// If set, the interpreter notes what it runs, which costs no budget. The destructor then calls
    /// this for each line that has code, perhaps more than once.
    std::function<void(std::string_view file, int line, bool ran)> on_line;
};

class Vm {
public:
    explicit Vm(VmOptions options = {});
    ~Vm();
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;

    // Declaring. These work before, during and after `load`, but not in `run`.

    /// `name` is for errors.
    Value function(std::string_view name, HostFunction body);
    /// A global table in which reading an unknown name is an error that suggests the nearest.
    Value library(std::string_view name);
    std::uint16_t add_type(HandleType type);
    /// False if the type has that name already, or it is longer than `limits::name_bytes`.
    /// `advice` ends the error for a write that is refused, and must outlive the machine.
    bool add_field(std::uint16_t type, std::string_view name, int field,
                   Access access = Access::read_write, std::string_view advice = {});
    bool add_method(std::uint16_t type, std::string_view name, HostFunction body);

    /// Runs the file named `entry`, which may `require` the others, and refuses any function that
    /// reads a global which then does not exist. Call it once. The files need not outlive it.
    Result<> load(std::span<const SourceFile> files, std::string_view entry,
                  std::int64_t budget = limits::load_instructions);
    /// The file for want of which `load` failed, or nothing.
    const std::string& missing_file() const;

    // Running.

    /// Runs `body`, which makes arguments, uses `call` and reads results, and stops it at the first
    /// error. A nested run has at most what is left of the outer one's budget, and spends it too;
    /// its error does not stop the outer one.
    template <class Body>
    Outcome run(std::int64_t budget, Body body) {
        return run(budget, [](void* erased) { (*static_cast<Body*>(erased))(); }, &body);
    }
    /// Gives the first result. Like all that can raise an error, it needs a `run` or `load`.
    Value call(Value function, std::span<const Value> arguments);
    Value call(Value function, std::initializer_list<Value> arguments = {}) {
        return call(function, std::span{arguments.begin(), arguments.size()});
    }
    /// Stops the script at its current line. Where no Lua function is running, as when a result is
    /// wrong, the error names the first line of the one that was called last.
    [[noreturn]] void raise(std::string_view message);
    /// Counts the host's own work against the budget. An instruction is a few nanoseconds.
    void charge(std::int64_t instructions);
    /// The latest error.
    const ScriptError& error() const;
    /// The line that is running.
    Location where() const;
    /// The bytes of heap that it holds, without the arena, whose pages are touched only by need.
    std::size_t lasting_bytes() const;

    // Values.

    Value text(std::string_view text);
    Value vec3(Vec3 vector);
    Value table(int items = 0, int fields = 0);
    /// A copy of a host function that also sees `values`, such as an iterator with its query.
    Value bind(Value function, std::initializer_list<Value> values);
    Value globals() const;

    Value get(Value table, Value key);
    Value get(Value table, std::string_view key) { return get(table, text(key)); }
    void set(Value table, Value key, Value value);
    void set(Value table, std::string_view key, Value value) { set(table, text(key), value); }
    std::int64_t length(Value table);
    /// Steps through a table as `pairs` does, from a nil key. False after the last.
    bool next(Value table, Value& key, Value& value);

    /// "number", "vec3", "player".
    std::string_view type_name(Value value) const;
    /// As `tostring`.
    std::string_view to_display(Value value);

    // These raise "<what> must be a number, not nil". They refuse what is not finite as a
    // float, and take no text for a number. 3.0 is an integer.
    std::int64_t to_integer(Value value, std::string_view what);
    double to_number(Value value, std::string_view what);
    Vec3 to_vec3(Value value, std::string_view what);
    std::string_view to_text(Value value, std::string_view what);
    Handle to_handle(Value value, std::uint16_t type, std::string_view what);
    [[noreturn]] void refuse(Value value, std::string_view what, std::string_view expected);

private:
    Outcome run(std::int64_t budget, void (*body)(void*), void* context);

    std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace footfall::script
