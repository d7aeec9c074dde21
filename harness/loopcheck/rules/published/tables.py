"""What each vendor's published schema requires of a reply, as far as a tool loop meets it.

A shape is a line of `name:kind`. A kind is a JSON type, the name of a shape, `[kind]` for a list,
or `=one|another` for the strings allowed. After a name, `?` says that the field may be absent or
null, and `!` that clients cannot read the reply if it is wrong. The shape `block/text` is that of a
`block` whose `type` is `text`. Other types and further fields are extensions, and are let through.
"""

from typing import NamedTuple


class PublishedField(NamedTuple):
    name: str
    kind: str
    optional: bool
    vital: bool


Shapes = dict[str, list[PublishedField]]

_FINISH = "=stop|length|tool_calls|content_filter|function_call"
_CHAT = {
    "event": "id:string object!:=chat.completion.chunk created:integer model:string "
    "choices?!:[chunk-choice] usage?:usage",  # OpenAI itself sends chunks without `choices`
    "chunk-choice": f"index!:integer delta:delta finish_reason?!:{_FINISH}",
    "delta": "role?!:=assistant|developer|system|user|tool content?!:string refusal?:string "
    "tool_calls?!:[fragment]",
    "fragment": "index!:integer id?!:string type?!:=function function?!:function-fragment",
    "function-fragment": "name?!:string arguments?!:string",
    "body": "id:string object:=chat.completion created:integer model:string choices!:[choice] "
    "usage?:usage",
    "choice": f"index:integer message!:message finish_reason!:{_FINISH}",
    "message": "role!:=assistant content?!:string refusal?:string tool_calls?!:[call]",
    "call/function": "id!:string function!:function",
    "function": "name!:string arguments!:string",
    "usage": "prompt_tokens:integer completion_tokens:integer total_tokens:integer",
}

_STOP = (
    "stop_sequence?:string stop_reason?!:=end_turn|max_tokens|stop_sequence|tool_use|pause_turn"
    "|refusal|model_context_window_exceeded|schema_enforcement_failed|server_timeout|compaction"
)
_MESSAGES = {
    "event/message_start": "message!:body",
    "event/content_block_start": "index!:integer content_block!:block",
    "event/content_block_delta": "index!:integer delta!:delta",
    "event/content_block_stop": "index!:integer",
    "event/message_delta": "delta!:ending usage!:final-usage",
    "event/message_stop": "",
    "body": "id:string type:=message role!:=assistant model:string content!:[block] usage!:usage "
    + _STOP,
    "ending": _STOP,
    "block/text": "text!:string",
    "block/thinking": "thinking!:string signature:string",
    "block/redacted_thinking": "data!:string",
    "block/tool_use": "id!:string name!:string input!:object",
    "delta/text_delta": "text!:string",
    "delta/thinking_delta": "thinking!:string",
    "delta/signature_delta": "signature!:string",
    "delta/input_json_delta": "partial_json!:string",
    "usage": "input_tokens:integer output_tokens:integer",
    "final-usage": "output_tokens:integer",
}

_STATUS = "=in_progress|completed|incomplete"
_IN_ITEM = "item_id:string output_index!:integer"
_IN_CONTENT = f"{_IN_ITEM} content_index!:integer"
_IN_THOUGHT = f"{_IN_ITEM} content_index:integer"
_IN_SUMMARY = f"{_IN_ITEM} summary_index:integer"
_STAGES = ("created", "in_progress", "completed", "incomplete")
_RESPONSE_EVENTS = {
    **dict.fromkeys(_STAGES, "response!:body"),
    "output_item.added": "output_index!:integer item!:item",
    "output_item.done": "output_index!:integer item!:item",
    "content_part.added": f"{_IN_CONTENT} part!:part",
    "content_part.done": f"{_IN_CONTENT} part!:part",
    "output_text.delta": f"{_IN_CONTENT} delta!:string",
    "output_text.done": f"{_IN_CONTENT} text!:string",
    "refusal.delta": f"{_IN_CONTENT} delta!:string",
    "refusal.done": f"{_IN_CONTENT} refusal!:string",
    "function_call_arguments.delta": f"{_IN_ITEM} delta!:string",
    "function_call_arguments.done": f"{_IN_ITEM} arguments!:string",
    "reasoning_text.delta": f"{_IN_THOUGHT} delta!:string",
    "reasoning_text.done": f"{_IN_THOUGHT} text:string",
    "reasoning_summary_part.added": f"{_IN_SUMMARY} part:summary",
    "reasoning_summary_part.done": f"{_IN_SUMMARY} part:summary",
    "reasoning_summary_text.delta": f"{_IN_SUMMARY} delta!:string",
    "reasoning_summary_text.done": f"{_IN_SUMMARY} text:string",
}
_RESPONSES = {
    **{f"event/response.{k}": f"sequence_number:integer {v}" for k, v in _RESPONSE_EVENTS.items()},
    "body": "id!:string object:=response created_at:number model:string output!:[item] tools:array "
    f"tool_choice:any parallel_tool_calls:boolean status?!:{_STATUS}|failed|cancelled|queued "
    "usage?:usage",
    "item/message": f"id!:string role!:=assistant status:{_STATUS} content!:[part]",
    "item/function_call": f"call_id!:string name!:string arguments!:string status?:{_STATUS} "
    "id?:string",
    "item/reasoning": "id!:string summary:[summary] encrypted_content?!:string",
    "part/output_text": "text!:string annotations:array",
    "part/refusal": "refusal!:string",
    "summary": "type:=summary_text text:string",
    "usage": "input_tokens:integer output_tokens:integer total_tokens:integer "
    "input_tokens_details:object output_tokens_details:object",
}

# Protocol buffers require no field. The reader takes a finish reason that it does not know for a
# failure, so none is listed here.
_GENERATED = (
    "candidates?!:[candidate] usageMetadata?!:usage modelVersion?!:string responseId?!:string"
)
_GEMINI = {
    "event": _GENERATED,
    "body": _GENERATED,
    "candidate": "content?!:content finishReason?!:string index?:integer",
    "content": "role?!:=model parts?!:[part]",
    "part": "text?!:string thought?!:boolean thoughtSignature?!:base64 functionCall?!:call",
    "call": "id?!:string name?!:string args?!:object",
    "usage": "promptTokenCount?:integer candidatesTokenCount?:integer totalTokenCount?:integer",
}


def _field(text: str) -> PublishedField:
    name, _, kind = text.partition(":")
    return PublishedField(name.rstrip("?!"), kind, "?" in name, "!" in name)


SHAPES: dict[str, Shapes] = {
    dialect: {shape: list(map(_field, line.split())) for shape, line in table.items()}
    for dialect, table in {
        "openai-chat": _CHAT,
        "anthropic-messages": _MESSAGES,
        "openai-responses": _RESPONSES,
        "gemini": _GEMINI,
    }.items()
}
