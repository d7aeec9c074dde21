"""The tools and requests of the fixed scenarios. They are plain, so that a small model follows."""

from dataclasses import replace

from loopcheck.data.conversation import Call, Message, Request, Result, Role, TextPart, ToolSpec
from loopcheck.data.jsontext import JSONObject


def record(**properties: JSONObject) -> JSONObject:
    return {"type": "object", "properties": properties, "required": list(properties)}


def message(text: str, role: Role = "user") -> Message:
    return Message(role, (TextPart(text),))


def asking(prompt: str, *tools: ToolSpec) -> Request:
    return Request("", (message(prompt),), tools=tools)


def continued(request: Request, *messages: Message) -> Request:
    return replace(request, messages=(*request.messages, *messages))


def results_of(*calls: Call) -> Message:
    forecast = '{"weather": "sunny", "celsius": 21}'
    return Message("tool", tuple(Result(call.id, call.name, forecast) for call in calls))


_STRING = {"type": "string"}
_STOPS = {"type": "array", "items": record(city=_STRING, nights={"type": "integer"})}
_DICE = ToolSpec("roll_dice", "Roll the dice.", {"type": "object", "properties": {}})
_NOTE = ToolSpec("save_note", "Save a note.", record(text=_STRING))
_TRIP = ToolSpec("plan_trip", "Plan a trip.", record(stops=_STOPS))
_TIME = ToolSpec("get_time", "Get the time in a city.", record(city=_STRING))
_WEATHER = ToolSpec("get_weather", "Get the weather in a city.", record(city=_STRING))
TICKET = ToolSpec("get_ticket", "Look up a ticket.", record(code=_STRING))

ONE_CITY = asking("What is the weather in Paris? Use a tool.", _WEATHER)
TWO_CITIES = asking(
    "Get the weather in Paris, and also get the weather in Rome. Use a tool.", _WEATHER
)
TWO_TOOLS = replace(ONE_CITY, tools=(_WEATHER, _TIME))
NEXT_CITY = message("What is the weather in Rome? Use a tool.")
NO_NEED = asking("Say hello, and nothing else.", _WEATHER)
DICE = asking("Roll the dice. Use a tool.", _DICE)
TRIP = asking("Plan a trip with 2 nights in Paris and 3 nights in Rome. Use a tool.", _TRIP)
UNICODE = asking('Save the note "Zürich 東京 🌧". Use a tool.', _NOTE)
STORY = asking("Tell a story of three hundred words about a ferry.")
LONG_NOTE = asking(
    'Save the note "The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope '
    "and the spare lamp tonight. Ask the harbour master about the tide, pay for the mooring, and "
    "leave the key under the third pot from the door. If it rains, take the early bus to the "
    "coast, buy bread and cheese at the corner shop, and wait for the others by the old stone "
    'bridge until noon". Use a tool.',
    _NOTE,
)
