"""The tools and requests of the fixed scenarios. They are plain, so that a small model follows."""

from dataclasses import replace

from loopcheck.data.conversation import Call, Message, Part, Request, Result, TextPart, ToolSpec
from loopcheck.data.jsontext import JSONObject

_STRING = {"type": "string"}


def record(**properties: JSONObject) -> JSONObject:
    return {"type": "object", "properties": properties, "required": list(properties)}


WEATHER = ToolSpec("get_weather", "Get the weather in a city.", record(city=_STRING))
TIME = ToolSpec("get_time", "Get the time in a city.", record(city=_STRING))
DICE = ToolSpec("roll_dice", "Roll the dice.", {"type": "object", "properties": {}})
NOTE = ToolSpec("save_note", "Save a note.", record(text=_STRING))
TICKET = ToolSpec("get_ticket", "Look up a ticket.", record(code=_STRING))
TRIP = ToolSpec(
    "plan_trip",
    "Plan a trip.",
    record(stops={"type": "array", "items": record(city=_STRING, nights={"type": "integer"})}),
)

UNICODE = "Zürich 東京 🌧"
LONG_NOTE = (
    "The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope and the spare "
    "lamp tonight. Ask the harbour master about the tide, pay for the mooring, and leave the key "
    "under the third pot from the door. If it rains, take the early bus to the coast, buy bread "
    "and cheese at the corner shop, and wait for the others by the old stone bridge until noon"
)


def user(text: str) -> Message:
    return Message("user", (TextPart(text),))


def asking(prompt: str, *tools: ToolSpec) -> Request:
    return Request("", (user(prompt),), tools=tools)


def continued(request: Request, *messages: Message) -> Request:
    return replace(request, messages=(*request.messages, *messages))


def said(*parts: Part) -> Message:
    return Message("assistant", parts)


def results_of(*calls: Call) -> Message:
    forecast = '{"weather": "sunny", "celsius": 21}'
    return Message("tool", tuple(Result(call.id, call.name, forecast) for call in calls))


HELLO = asking("Say hello.")
ONE_CITY = asking("What is the weather in Paris? Use a tool.", WEATHER)
TWO_CITIES = asking(
    "Get the weather in Paris, and also get the weather in Rome. Use a tool.", WEATHER
)
NEXT_CITY = user("What is the weather in Rome? Use a tool.")
NO_NEED = asking("Say hello, and nothing else.", WEATHER)
