// Follows a C++ solution, and makes the arguments in whichever types its function asks for.
// Before it come KNIGHT_PATH_FUNCTION, the words of the call in KNIGHT_PATH_WORDS, and a type
// parameter for each in KNIGHT_PATH_TYPES and KNIGHT_PATH_ARGUMENTS. With the arguments counted,
// an overloaded name is no obstacle. KNIGHT_PATH_ZERO and KNIGHT_PATH_ONE are what the grid holds
// for those digits of a request.
namespace knight_path {

// The first six are places in `numbers`.
enum Word {
    rows, cols, source_row, source_col, destination_row, destination_col,
    size, grid, source, destination
};

template <class Type, Word word> Type make(const int *numbers, const char *cells) {
    if constexpr (word == grid) {
        Type made(numbers[rows]);
        for (auto &row : made) {
            row.resize(numbers[cols]);
            for (auto &&cell : row) cell = *cells++ == '1' ? KNIGHT_PATH_ONE : KNIGHT_PATH_ZERO;
        }
        return made;
    } else if constexpr (word == source || word == destination) {
        const int *at = numbers + (word == source ? source_row : destination_row);
        using Target = typename std::remove_pointer<Type>::type;
        if constexpr (!std::is_pointer<Type>::value) return Type{at[0], at[1]};
        else if constexpr (std::is_arithmetic<Target>::value) return new Target[2]{at[0], at[1]};
        else return new Target{at[0], at[1]};
    } else {
        static_assert(std::is_arithmetic<Type>::value, "it must be a number");
        return numbers[word == size ? rows : word];
    }
}

// A square has x and y, or can be indexed, or else has two parts, as a pair does.
struct Pair { int row, col; };
template <class Square> auto pair_of(const Square &at, int) -> decltype(Pair{at.x, at.y}) {
    return {at.x, at.y};
}
template <class Square> auto pair_of(const Square &at, int) -> decltype(Pair{at[0], at[1]}) {
    return {at[0], at[1]};
}
template <class Square> Pair pair_of(const Square &at, long) {
    auto &[row, col] = at;
    return {(int)row, (int)col};
}

template <class Answer> const char *write(const Answer &answer, char *text) {
    if constexpr (std::is_arithmetic<Answer>::value) {
        std::sprintf(text, "%lld", (long long)answer);
        return "answer";
    } else {
        int room = 5000;
        *text = 0;
        for (const auto &square : answer) {
            const Pair at = pair_of(square, 0);
            if (room-- > 0) text += std::sprintf(text, "%d %d ", at.row, at.col);
        }
        return "path";
    }
}

template <class Answer> const char *write(const std::optional<Answer> &answer, char *text) {
    if (answer) return write(*answer, text);
    std::sprintf(text, "nullopt");
    return "answer";
}

template <Word... words> struct Caller {
    template <class... Types, class Function>
    static const char *call(Function function, const int *numbers, const char *cells, char *text) {
        auto with = [&](auto... arguments) { return write(function(arguments...), text); };
        return with(make<typename std::decay<Types>::type, words>(numbers, cells)...);
    }
};
using Call = Caller<KNIGHT_PATH_WORDS>;

template <class Answer, KNIGHT_PATH_TYPES, class... Rest>
const char *call(Answer (*function)(KNIGHT_PATH_ARGUMENTS), Rest... rest) {
    return Call::call<KNIGHT_PATH_ARGUMENTS>(function, rest...);
}

#define KNIGHT_PATH_METHOD(QUALIFIER)                                                           \
    template <class Answer, class Owner, KNIGHT_PATH_TYPES, class... Rest>                      \
    const char *call(Answer (Owner::*method)(KNIGHT_PATH_ARGUMENTS) QUALIFIER, Rest... rest) {  \
        Owner *owner = new Owner();                                                             \
        auto bound = [&](auto &...arguments) { return (owner->*method)(arguments...); };        \
        const char *kind = Call::call<KNIGHT_PATH_ARGUMENTS>(bound, rest...);                   \
        delete owner;                                                                           \
        return kind;                                                                            \
    }
KNIGHT_PATH_METHOD()
KNIGHT_PATH_METHOD(const)

}  // namespace knight_path

const char *knight_path_call(const int *numbers, const char *cells, bool may_print, char *text) {
    std::cerr.rdbuf(nullptr);
    std::clog.rdbuf(nullptr);
    if (may_print) std::cout << std::unitbuf;
    else std::cout.rdbuf(nullptr);
    return knight_path::call(&KNIGHT_PATH_FUNCTION, numbers, cells, text);
}
