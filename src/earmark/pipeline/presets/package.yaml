demo:
  episodes: 100
  recordings: 8
release:
  recordings: 48
  source_credits:
    data/objects: The OLPC Berklee Sound Library, from github.com/Tonejs/audio, in classes by its file names.
    data/unlabelled: >-
      The OLPC Berklee Sound Library (CC BY 3.0), from github.com/Tonejs/audio; Sonic Pi's samples (CC0);
      and Asterisk's music on hold, by Macroform, Manolo Camp and Reno Project (CC BY-SA 3.0).
    data/speech: >-
      Asterisk's core prompts (CC BY and CC BY-SA 3.0), by Allison Smith, June Wallack, Carlo Flora and Maxim.
    openai/whisper-tiny: By OpenAI (Apache-2.0 on the Hugging Face hub).
