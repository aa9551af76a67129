#include "io/expression.h"

#include <math.h>
#include <muParserDLL.h>
#include <pthread.h>

#include "base/geometry.h"
#include "base/limits.h"
#include "base/quantity.h"
#include "io/library.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define NAME_CHARACTERS LETTERS "0123456789"

/* clang-format off */
#define MUPARSER_FUNCTIONS(X) \
	X(Create) X(Release) X(SetExpr) X(Eval) X(EvalMulti) X(DefineVar) X(DefineConst) \
	X(DefineFun1) X(DefineFun2) X(DefineFun3) X(Error) X(GetErrorMsg) X(GetErrorPos)
/* clang-format on */

static struct {
#define DECLARE(name) __typeof__(mup##name) *(name);
	MUPARSER_FUNCTIONS(DECLARE)
#undef DECLARE
} muparser;

/* Every name that is no variable's: muparser's own, and those added below. */
static const char *const functions[] = {
	"abs",	"acos", "acosh", "asin",  "asinh", "atan",  "atan2",   "atanh", "avg",
	"cos",	"cosh", "exp",	 "ln",	  "log",   "log10", "log2",    "max",	"min",
	"rint", "sign", "sin",	 "sinh",  "sqrt",  "sum",   "tan",     "tanh",	"_e",
	"_pi",	"ceil", "clamp", "floor", "mod",   "pi",    "radians", NULL};

static struct error load_error;
static int load_result;

static void
load(void)
{
#define SYMBOL(name) {"mup" #name, &muparser.name},
	static const struct library_symbol symbols[] = {MUPARSER_FUNCTIONS(SYMBOL)};
#undef SYMBOL

	load_result = library_load("muparser", MUPARSER_LIBRARY, symbols, COUNT_OF(symbols),
				   &load_error);
}

static double
radians(double degrees)
{
	return RADIANS(degrees);
}

static double
modulo(double number, double divisor)
{
	return number - divisor * floor(number / divisor);
}

/* The next name in a formula, at or after text; or its end. The e of 1e3 is none. */
static const char *
next_name(const char *text, size_t *length)
{
	for (; *text != '\0'; text += *length > 0 ? *length : 1) {
		*length = strspn(text, NAME_CHARACTERS ".");
		if (strchr(LETTERS, *text) != NULL)
			break;
	}
	*length = strspn(text, NAME_CHARACTERS);
	return text;
}

static bool
is_name(const char *text, size_t length, const char *word)
{
	return strncmp(text, word, length) == 0 && word[length] == '\0';
}

bool
expression_names(const char *text, const char *name)
{
	for (size_t length; *(text = next_name(text, &length)) != '\0'; text += length)
		if (is_name(text, length, name))
			return true;
	return false;
}

bool
expression_can_name(const char *name)
{
	return strspn(name, LETTERS) > 0 && name[strspn(name, NAME_CHARACTERS)] == '\0' &&
	       strlen(name) < 64 && word_index(functions, name) < 0;
}

static int
check_name(const char *name, size_t length, struct variables variables, struct error *err)
{
	const struct label typed = label_format("%.*s", (int)length, name);
	const bool called = name[length + strspn(name + length, " ")] == '(';
	struct spelling spelling = {.typed = typed.text};

	for (size_t i = 0; i < variables.count + COUNT_OF(functions) - 1; i++) {
		const char *known = i < variables.count ? variables.names[i]
							: functions[i - variables.count];

		if (is_name(name, length, known))
			return 0;
		if (called == (i >= variables.count))
			spelling_consider(&spelling, known);
	}
	return error_set(err, "there is no %s \"%s\"; the nearest is %s",
			 called ? "function" : "name", typed.text, spelling.nearest);
}

/* Finds what muparser would explain badly, or take in another sense. */
static int
check_text(const char *text, struct variables variables, struct error *err)
{
	size_t length;

	for (const char *name = text; *(name = next_name(name, &length)) != '\0'; name += length)
		if (check_name(name, length, variables, err) < 0)
			return error_wrap(err, "at position %td", name - text + 1);
	for (const char *at = text; *at != '\0'; at++) {
		if (*at == '=' && at[1] != '=' && (at == text || strchr("=<>!", at[-1]) == NULL))
			return error_set(err, "at position %td: write == to compare two values",
					 at - text + 1);
		if (strchr(NAME_CHARACTERS ".,+-*/^<>=!&|?:() \t\r\n", *at) == NULL)
			return error_set(
				err,
				"at position %td: \"%.*s\" has no meaning; the operators are "
				"+ - * / ^ < <= > >= == != && || and ? :",
				at - text + 1, (int)text_letter(at), at);
	}
	return 0;
}

static int
refuse(muParserHandle_t parser, const char *text, struct error *err)
{
	const char *message = muparser.GetErrorMsg(parser), *where = strstr(message, " at ");
	const int position = muparser.GetErrorPos(parser), length = (int)strlen(text);

	return error_set(err, "at position %d: %.*s; correct \"%.*s\"",
			 position < 0 ? length : int_clamp(position, 1, length),
			 (int)(where != NULL ? (size_t)(where - message) : strcspn(message, "\n")),
			 message, CLIPPED(text, 200));
}

static void
define_names(muParserHandle_t parser, struct variables variables)
{
	muparser.DefineConst(parser, "pi", M_PI);
	muparser.DefineFun1(parser, "ceil", ceil, 1);
	muparser.DefineFun1(parser, "floor", floor, 1);
	muparser.DefineFun1(parser, "radians", radians, 1);
	muparser.DefineFun2(parser, "mod", modulo, 1);
	muparser.DefineFun3(parser, "clamp", clamp, 1);
	for (size_t i = 0; i < variables.count; i++)
		muparser.DefineVar(parser, variables.names[i], &variables.values[i]);
}

int
expression_compile(const char *text, struct variables variables, struct expression **out,
		   struct error *err)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	muParserHandle_t parser;
	int results = 0, rc = 0;

	if (strlen(text) > LIMIT_FORMULA)
		return error_set(err, "the limit is %d characters; make two terms of it",
				 LIMIT_FORMULA);
	if (check_text(text, variables, err) < 0)
		return -1;
	pthread_once(&once, load);
	if (load_result < 0) {
		*err = load_error;
		return -1;
	}
	parser = muparser.Create(muBASETYPE_FLOAT);
	define_names(parser, variables);
	muparser.SetExpr(parser, text);
	muparser.EvalMulti(parser, &results);
	if (muparser.Error(parser) != 0)
		rc = refuse(parser, text, err);
	else if (results != 1)
		rc = error_set(
			err,
			"at position %td: a comma parts it in two; write decimals with a point",
			strrchr(text, ',') - text + 1);
	if (rc < 0)
		muparser.Release(parser);
	else
		*out = parser;
	return rc;
}

void
expression_free(struct expression *expression)
{
	if (expression != NULL)
		muparser.Release(expression);
}

double
expression_value(struct expression *expression)
{
	return muparser.Eval(expression);
}
