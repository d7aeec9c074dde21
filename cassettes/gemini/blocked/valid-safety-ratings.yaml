loopcheck: 1
id: gemini/blocked/valid-safety-ratings
title: Prompt feedback and safety ratings that block nothing
tier: spec
since: 1
why: >-
  The presence of feedback is not a block. Only a block reason is.
source: synthetic
dialects: [gemini]
turns:
  - events:
      - data: {candidates: [{content: {role: model, parts: [{functionCall: {name: get_weather, args: {city: Oslo}}}]}, finishReason: STOP, safetyRatings: [{category: HARM_CATEGORY_HARASSMENT, probability: LOW}], index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck, promptFeedback: {safetyRatings: [{category: HARM_CATEGORY_HARASSMENT, probability: NEGLIGIBLE}]}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
