/* os.time, os.date and os.difftime, on the director's date. So a replay repeats them, and no locale or time zone is read. */
#include "vm/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    DAY = 86400,
    DAYS_IN_400_YEARS = 146097,
    MAX_FIELD = 2000000000,
};

typedef struct calendar {
    int64_t year;
    int month, day, hour, minute, second; /* months and days count from 1 */
    int weekday, day_of_year;             /* these count from 0, and Sunday is first */
    int utc_offset;
} calendar;

static int64_t divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* Since 1970 began. The month may be outside 1 to 12. */
static int64_t days_before(int64_t year, int64_t month)
{
    /* In a year that begins in March, the leap day comes last. */
    int64_t months = year * 12 + month - 3, years = divide_down(months, 12);
    return years * 365 + divide_down(years, 4) - divide_down(years, 100) + divide_down(years, 400) +
           (153 * (months - years * 12) + 2) / 5 - 719468;
}

static calendar calendar_at(int64_t seconds, int utc_offset)
{
    int64_t days = divide_down(seconds + utc_offset, DAY);
    int time = (int)(seconds + utc_offset - days * DAY);
    calendar date = {.hour = time / 3600, .minute = time / 60 % 60, .second = time % 60, .utc_offset = utc_offset};
    date.year = 1969 + divide_down(days * 400, DAYS_IN_400_YEARS);
    while (days_before(date.year + 1, 1) <= days) {
        date.year++;
    }
    for (date.month = 1; days_before(date.year, date.month + 1) <= days; date.month++) {
    }
    date.day = (int)(days - days_before(date.year, date.month)) + 1;
    date.day_of_year = (int)(days - days_before(date.year, 1));
    date.weekday = (int)(days + 4 - divide_down(days + 4, 7) * 7);
    return date;
}

/* ---- As a table ---- */

static void set_fields(lua_State *state, const calendar *date)
{
    static const char *const names[] = {"year", "month", "day", "hour", "min", "sec", "wday", "yday"};
    const int64_t values[] = {date->year,   date->month,  date->day,         date->hour,
                              date->minute, date->second, date->weekday + 1, date->day_of_year + 1};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        lua_pushinteger(state, values[i]);
        lua_setfield(state, -2, names[i]);
    }
    lua_pushboolean(state, false);
    lua_setfield(state, -2, "isdst");
}

/* A field whose default is negative must be there. */
static int64_t get_field(lua_State *state, const char *name, int otherwise)
{
    int whole = false;
    bool missing = lua_getfield(state, 1, name) == LUA_TNIL;
    lua_Integer value = lua_tointegerx(state, -1, &whole);
    if (missing ? otherwise < 0 : !whole || value < -MAX_FIELD || value > MAX_FIELD) {
        luaL_error(state, "field '%s' is %s", name,
                   missing ? "missing in date table"
                   : whole ? "out-of-bound"
                           : "not an integer");
    }
    lua_pop(state, 1);
    return missing ? otherwise : value;
}

static int os_time(lua_State *state)
{
    coir_date now = coir_director_date(coir_lua_need_director(state));
    int64_t seconds = now.seconds;
    if (!lua_isnoneornil(state, 1)) {
        luaL_checktype(state, 1, LUA_TTABLE);
        lua_settop(state, 1);

        /* One at a time, since a field may run a script, and C does not fix the order within an expression. */
        int64_t year = get_field(state, "year", -1);
        seconds = days_before(year, get_field(state, "month", -1)) * DAY - now.utc_offset;
        seconds += (get_field(state, "day", -1) - 1) * DAY;
        seconds += get_field(state, "hour", 12) * 3600;
        seconds += get_field(state, "min", 0) * 60;
        seconds += get_field(state, "sec", 0);
        calendar date = calendar_at(seconds, now.utc_offset);
        set_fields(state, &date);
    }
    lua_pushinteger(state, seconds);
    return 1;
}

static int os_difftime(lua_State *state)
{
    double later = (double)luaL_checkinteger(state, 1);
    lua_pushnumber(state, later - (double)luaL_checkinteger(state, 2));
    return 1;
}

/* ---- As text, in the C locale ---- */

/* What a conversion stands for, if it is made of others. */
static const char *expansion(char letter)
{
    static const char letters[] = "cDxFRTXrhnt";
    static const char *const formats[] = {
        "%a %b %e %H:%M:%S %Y", "%m/%d/%y", "%m/%d/%y", "%Y-%m-%d", "%H:%M", "%H:%M:%S", "%H:%M:%S",
        "%I:%M:%S %p",          "%b",       "\n",       "\t"};
    const char *found = letter != '\0' ? strchr(letters, letter) : NULL;
    return found ? formats[found - letters] : NULL;
}

static bool convert(char text[32], char letter, const calendar *date)
{
    static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    static const char *const months[] = {"January", "February", "March",     "April",   "May",      "June",
                                         "July",    "August",   "September", "October", "November", "December"};
    int offset = (date->utc_offset < 0 ? -date->utc_offset : date->utc_offset) / 60;
    int century = (int)divide_down(date->year, 100);
    const struct {
        char letter;
        int digits;
        int64_t value;
    } numbers[] = {
        {'Y', 1, date->year},
        {'C', 2, century},
        {'y', 2, date->year - (int64_t)century * 100},
        {'m', 2, date->month},
        {'d', 2, date->day},
        {'j', 3, date->day_of_year + 1},
        {'H', 2, date->hour},
        {'I', 2, (date->hour + 11) % 12 + 1},
        {'M', 2, date->minute},
        {'S', 2, date->second},
        {'w', 1, date->weekday},
        {'u', 1, (date->weekday + 6) % 7 + 1},
        {'U', 2, (date->day_of_year + 7 - date->weekday) / 7},
        {'W', 2, (date->day_of_year + 7 - (date->weekday + 6) % 7) / 7},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (numbers[i].letter == letter) {
            return snprintf(text, 32, "%0*lld", numbers[i].digits, (long long)numbers[i].value) > 0;
        }
    }
    switch (letter) {
    case 'a':
    case 'A':
        return snprintf(text, 32, "%.*s", letter == 'a' ? 3 : 9, days[date->weekday]) > 0;
    case 'b':
    case 'B':
        return snprintf(text, 32, "%.*s", letter == 'b' ? 3 : 9, months[date->month - 1]) > 0;
    case 'e':
        return snprintf(text, 32, "%2d", date->day) > 0;
    case 'p':
        return snprintf(text, 32, "%s", date->hour < 12 ? "AM" : "PM") > 0;
    case 'z':
    case 'Z':
        return snprintf(text, 32, "%c%02d%02d", date->utc_offset < 0 ? '-' : '+', offset / 60, offset % 60) > 0;
    default:
        return letter == '%' && snprintf(text, 32, "%%") > 0;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no expansion holds another */
static void add_date(lua_State *state, luaL_Buffer *result, const char *format, const calendar *date)
{
    for (; *format != '\0'; format++) {
        char text[32];
        if (*format != '%') {
            luaL_addlstring(result, format, 1);
        } else if (expansion(*++format)) {
            add_date(state, result, expansion(*format), date);
        } else if (convert(text, *format, date)) {
            luaL_addstring(result, text);
        } else {
            luaL_argerror(state, 1, lua_pushfstring(state, "invalid conversion specifier '%%%s'", format));
            return;
        }
    }
}

static int os_date(lua_State *state)
{
    const char *format = luaL_optstring(state, 1, "%c");
    coir_date now = coir_director_date(coir_lua_need_director(state));
    lua_Integer seconds = luaL_optinteger(state, 2, now.seconds), most = (lua_Integer)1 << 56;
    luaL_argcheck(state, seconds > -most && seconds < most, 2, "time out-of-bounds");
    bool utc = format[0] == '!';
    calendar date = calendar_at(seconds, utc ? 0 : now.utc_offset);
    if (strncmp(format + utc, "*t", 2) == 0) {
        lua_createtable(state, 0, 9);
        set_fields(state, &date);
        return 1;
    }
    luaL_Buffer result;
    luaL_buffinit(state, &result);
    add_date(state, &result, format + utc, &date);
    luaL_pushresult(&result);
    return 1;
}

int coir_lua_open_os(lua_State *state)
{
    static const luaL_Reg functions[] = {{"time", os_time}, {"date", os_date}, {"difftime", os_difftime}, {NULL, NULL}};
    lua_createtable(state, 0, 3);
    luaL_setfuncs(state, functions, 0);
    return 1;
}
