"""Loops for openai-chat that send results which are no short strings."""

import base64
import json

from loopcheck import Image
from support.careful_loop import Careful


def image_block(image):
    url = f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


class Rich(Careful):
    """Sound. It keeps a session's messages, and attaches images after a turn's results."""

    def start(self):
        self.attached, self.text = [], ""
        return self.task.memory.get("messages", []) + super().start()

    def run(self):
        yield from super().run()
        answer = {"role": "assistant", "content": self.text}
        self.task.memory["messages"] = [*map(self.stored, self.messages), answer]

    def stored(self, message):
        return message

    def written(self, value):
        return value if isinstance(value, str) else json.dumps(value)

    def pictured(self, image):
        self.attached.append(image_block(image))
        return "See the image below."

    def result_message(self, call, result):
        content = self.pictured(result) if isinstance(result, Image) else self.written(result)
        return super().result_message(call, content)

    def replay(self, assistant, results):
        images, self.attached = self.attached, []
        super().replay(assistant, results + [{"role": "user", "content": images}] * bool(images))
