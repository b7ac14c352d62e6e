/* Lambdas as Coir's callbacks. This header is optional, and needs C++11. The C headers work in C++ without it.
 *
 *     coir::every(coir_node_scope(ship), 0.5, [this] { fire(); });
 *     coir::call(coir_action_call, action, [name] { greet(name); });
 *     coir::call(coir_button_create, menu, play, &coir_button_desc::on_click, [=] { start_level(number); });
 *
 * A lambda is copied or moved to the heap with `new`. It is destroyed when Coir calls the cleanup, or at once if the
 * call fails. It takes the C callback's arguments without `user`, or takes none. Any other callable works too, and an
 * empty std::function is a null callback.
 *
 * An exception never unwinds through Coir: one that leaves a lambda or its destructor calls std::terminate. */
#pragma once

#include <coir/coir.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

namespace coir
{

namespace detail
{

/* A parameter whose type comes from the C function, so that conversions and braces work as in a direct call. */
template <class T> using given = typename std::decay<T>::type;

/* What `user` points to. */
template <class... Parts> using box = std::tuple<typename std::decay<Parts>::type...>;

template <class Result, class... Arguments> using callback = Result (*)(void *, Arguments...);

/* The `int` makes this one the better match, if the lambda takes the arguments. */
template <class Lambda, class... Arguments>
auto invoke(int /*preferred*/, Lambda &lambda, Arguments... arguments) -> decltype(lambda(arguments...))
{
    return lambda(arguments...);
}

template <class Lambda, class... Arguments>
auto invoke(long /*fallback*/, Lambda &lambda, Arguments... /*ignored*/) -> decltype(lambda())
{
    return lambda();
}

template <class Lambda, class Result, class... Arguments> Result run(void *lambda, Arguments... arguments) noexcept
{
    /* If this does not compile, the lambda's parameters or its result do not fit the callback. */
    return static_cast<Result>(detail::invoke(0, *static_cast<Lambda *>(lambda), arguments...));
}

template <class Box, std::size_t Index, class Result, class... Arguments>
Result run_part(void *parts, Arguments... arguments) noexcept
{
    using lambda = typename std::tuple_element<Index, Box>::type;
    return run<lambda, Result, Arguments...>(std::addressof(std::get<Index>(*static_cast<Box *>(parts))), arguments...);
}

/* A coir_start_fn is the one callback that takes `user` last. */
template <class Lambda> bool run_start(coir_director *director, void *lambda) noexcept
{
    return run<Lambda, bool, coir_director *>(lambda, director);
}

template <class T> void destroy(void *object) noexcept
{
    delete static_cast<T *>(object);
}

template <class Lambda> bool is_null(const Lambda & /*lambda*/)
{
    return false;
}

template <class Function> bool is_null(Function *function)
{
    return function == nullptr;
}

template <class Signature> bool is_null(const std::function<Signature> &function)
{
    return !function;
}

template <std::size_t Index, class Box, class Result, class... Arguments>
void set_callback(callback<Result, Arguments...> &fn, const Box &parts)
{
    fn = nullptr;
    if (!detail::is_null(std::get<Index>(parts))) {
        fn = run_part<Box, Index, Result, Arguments...>;
    }
}

/* The parts are pairs: a pointer to a field of the desc, and its lambda. */
template <std::size_t Index, class Desc, class Box>
typename std::enable_if<Index == std::tuple_size<Box>::value>::type set_fields(Desc & /*desc*/, const Box & /*parts*/)
{
}

template <std::size_t Index, class Desc, class Box>
typename std::enable_if<(Index < std::tuple_size<Box>::value)>::type set_fields(Desc &desc, const Box &parts)
{
    detail::set_callback<Index + 1>(desc.*std::get<Index>(parts), parts);
    detail::set_fields<Index + 2>(desc, parts);
}

inline bool succeeded(bool result)
{
    return result;
}

template <class Handle> bool succeeded(Handle handle)
{
    return handle.id != 0;
}

/* A call that succeeds owns the object, and may have destroyed it already. One that fails calls no cleanup. */
template <class Result, class T> Result give_if_succeeded(Result result, std::unique_ptr<T> &object)
{
    if (detail::succeeded(result)) {
        static_cast<void>(object.release()); /* NOLINT(bugprone-unused-return-value): Coir has the pointer */
    }
    return result;
}

template <class Result, class Call, class Desc, class Field, class Lambda, class... More>
Result call_with_desc(Call call, Desc desc, Field Desc::*field, Lambda &&lambda, More &&...more)
{
    static_assert(sizeof...(More) % 2 == 0, "each lambda must follow its field, such as &coir_field_desc::on_submit");
    using parts_type = box<Field Desc::*, Lambda, More...>;
    std::unique_ptr<parts_type> parts(new parts_type(field, std::forward<Lambda>(lambda), std::forward<More>(more)...));
    detail::set_fields<0>(desc, *parts);
    desc.user = parts.get();
    desc.cleanup = destroy<parts_type>;
    return detail::give_if_succeeded(call(&desc), parts);
}

template <class Result, class Call, class Desc, class Lambda> Result call_with_desc(Call call, Desc desc, Lambda &&lambda)
{
    return detail::call_with_desc<Result>(call, desc, &Desc::fn, std::forward<Lambda>(lambda));
}

template <class Lambda> struct borrowed {
    template <class Result, class... Arguments> operator callback<Result, Arguments...>() const
    {
        return run<Lambda, Result, Arguments...>;
    }

    operator coir_start_fn *() const
    {
        return run_start<Lambda>;
    }
};

} // namespace detail

/* ---- Any call that takes a cleanup. These return what the C function returns. ---- */

/* For a function that ends in `fn, user, cleanup`. The lambda takes the place of all three. */
template <class Result, class Target, class Callback, class Lambda>
Result call(Result (*function)(Target, Callback *, void *, coir_call_fn *), detail::given<Target> target, Lambda &&lambda)
{
    using parts_type = detail::box<Lambda>;
    std::unique_ptr<parts_type> parts(new parts_type(std::forward<Lambda>(lambda)));
    Callback *fn = nullptr;
    detail::set_callback<0>(fn, *parts);
    if (!fn) {
        return function(target, nullptr, nullptr, nullptr);
    }
    return detail::give_if_succeeded(function(target, fn, parts.get(), detail::destroy<parts_type>), parts);
}

/* For a function that ends in a desc. Pass the desc by value, and after it either one lambda, for its `fn`, or pairs
 * of a field and a lambda. The call gets a copy of the desc, in which `user` and `cleanup` are replaced. So a callback
 * that you set in the desc yourself must not use `user`. */
template <class Result, class First, class Desc, class... Lambdas>
Result call(Result (*function)(First, const Desc *), detail::given<First> first, const detail::given<Desc> &desc,
            Lambdas &&...lambdas)
{
    auto with = [&](const Desc *filled) { return function(first, filled); };
    return detail::call_with_desc<Result>(with, desc, std::forward<Lambdas>(lambdas)...);
}

template <class Result, class First, class Second, class Desc, class... Lambdas>
Result call(Result (*function)(First, Second, const Desc *), detail::given<First> first, detail::given<Second> second,
            const detail::given<Desc> &desc, Lambdas &&...lambdas)
{
    auto with = [&](const Desc *filled) { return function(first, second, filled); };
    return detail::call_with_desc<Result>(with, desc, std::forward<Lambdas>(lambdas)...);
}

template <class Result, class First, class Second, class Third, class Desc, class... Lambdas>
Result call(Result (*function)(First, Second, Third, const Desc *), detail::given<First> first,
            detail::given<Second> second, detail::given<Third> third, const detail::given<Desc> &desc, Lambdas &&...lambdas)
{
    auto with = [&](const Desc *filled) { return function(first, second, third, filled); };
    return detail::call_with_desc<Result>(with, desc, std::forward<Lambdas>(lambdas)...);
}

/* ---- In place of the short C calls, which take no cleanup ---- */

template <class Lambda> coir_task each_frame(coir_scope scope, Lambda &&lambda)
{
    return coir::call(coir_update_start, scope, {}, std::forward<Lambda>(lambda));
}

template <class Lambda> coir_task each_step(coir_node node, Lambda &&lambda)
{
    return coir::call(coir_physics_update_start, node, {}, std::forward<Lambda>(lambda));
}

template <class Lambda> coir_task after(coir_scope scope, double seconds, Lambda &&lambda)
{
    coir_timer_desc timer = {};
    timer.interval = seconds;
    timer.count = 1;
    return coir::call(coir_timer_start, scope, timer, std::forward<Lambda>(lambda));
}

template <class Lambda> coir_task every(coir_scope scope, double seconds, Lambda &&lambda)
{
    coir_timer_desc timer = {};
    timer.interval = seconds;
    return coir::call(coir_timer_start, scope, timer, std::forward<Lambda>(lambda));
}

template <class Lambda> coir_listener on(coir_node node, coir_event_type type, Lambda &&lambda)
{
    coir_listener_desc listener = {};
    listener.type = type;
    return coir::call(coir_node_listen, node, listener, std::forward<Lambda>(lambda));
}

template <class Lambda> coir_listener on(coir_director *director, coir_event_type type, Lambda &&lambda)
{
    coir_listener_desc listener = {};
    listener.type = type;
    return coir::call(coir_director_listen, director, listener, std::forward<Lambda>(lambda));
}

/* ---- Objects that a node owns ---- */

/* Constructs a T as the node's user data. It is destroyed with the node, or when other data replaces it. On failure it
 * is destroyed at once, and this returns null. */
template <class T, class... Arguments> T *make_user(coir_node node, Arguments &&...arguments)
{
    std::unique_ptr<T> object(new T(std::forward<Arguments>(arguments)...));
    T *made = object.get();
    return detail::give_if_succeeded(coir_node_set_user(node, made, detail::destroy<T>), object) ? made : nullptr;
}

/* As coir_node_set_hooks, but the node's user data stays yours, and a node may have several. They belong to a hidden
 * child, which this returns: destroy it to remove them. Either may be empty. Returns null on failure. */
inline coir_node add_hooks(coir_node node, std::function<void()> enter, std::function<void()> exit)
{
    using hooks = std::shared_ptr<std::pair<std::function<void()>, std::function<void()>>>;
    std::unique_ptr<hooks> both(new hooks(std::make_shared<hooks::element_type>(std::move(enter), std::move(exit))));

    /* Each takes a reference, since a hook may destroy its own node. */
    coir_node_fn *run_enter = [](void *user, coir_node /*child*/) noexcept {
        hooks held = *static_cast<hooks *>(user);
        if (held->first) {
            held->first();
        }
    };
    coir_node_fn *run_exit = [](void *user, coir_node /*child*/) noexcept {
        hooks held = *static_cast<hooks *>(user);
        if (held->second) {
            held->second();
        }
    };

    coir_node child = coir_node_create(node);
    if (!child.id) {
        return child;
    }
    if (!coir_node_set_visible(child, false) ||
        !detail::give_if_succeeded(coir_node_set_user(child, both.get(), detail::destroy<hooks>), both) ||
        !coir_node_set_hooks(child, run_enter, run_exit)) {
        coir_node_destroy(child);
        return {};
    }
    return child;
}

/* ---- The entry point, and callbacks that have no cleanup ---- */

/* For coir_main to return: `desc`, with the lambda as its `start`. The lambda is destroyed after the director. */
template <class Lambda> coir_app_desc with_start(coir_app_desc desc, Lambda &&lambda)
{
    using stored = typename std::decay<Lambda>::type;
    desc.start = detail::run_start<stored>;
    desc.user = new stored(std::forward<Lambda>(lambda));
    desc.cleanup = detail::destroy<stored>;
    return desc;
}

/* Converts to any callback that calls a lambda of yours, such as a log hook. Pass `&lambda` as its `user`, and keep the
 * lambda alive for as long as Coir may call it. */
template <class Lambda> detail::borrowed<Lambda> borrow(Lambda & /*lambda*/)
{
    return {};
}

} // namespace coir
