/** The providers in the catalog that 1.19.5 ships. A model of any other has only the limits that the config gives it. */
const PROVIDERS = `302ai abacus abliteration-ai above agentrouter agnes ai-router ai21 aiand aihubmix aimlapi ainetcafe
  aixy aki-io alibaba alibaba-cn alibaba-coding-plan alibaba-coding-plan-cn alibaba-token-plan
  alibaba-token-plan-cn amazon-bedrock ambient amd anthropic anyapi arcee atomic-chat auriko azure
  azure-cognitive-services bailing baseten bee berget blueclaw bothub boundless cerebras chutes
  clarifai claudinio cline-pass cloudferro-sherlock cloudflare-ai-gateway cloudflare-workers-ai cohere
  commandcode coralbricks cortecs crossmodel crusoe daoxe databricks deepinfra deepseek digitalocean
  dinference drun ebcloud echo edenai empiriolabs engy evroc fastrouter fireworks-ai freemodel
  friendli frogbot github-copilot gitlab gmicloud google google-vertex google-vertex-anthropic greenpt
  groq helicone hetzner hpc-ai huggingface hyper impossibl inception inceptron inco infer inference
  inferx infomaniak io-net iteracompute jalapeno jiekou kenari kilo kimi-code-plan-cn
  kimi-code-plan-global klokintegration kosmik kuae-cloud-coding-plan lilac liquid llmgateway
  llmgateway-providers llmtech llmtr lmstudio longcat lowrouter lucidquery lynkr meganova melious
  merge-gateway meta minimax minimax-cn minimax-cn-coding-plan minimax-coding-plan mistral mixlayer
  moark modal model-oracle-ai modelis modelscope modular moonshotai moonshotai-cn morph munito
  munito-eu nan nano-gpt nearai nebius neon neosmith neuralwatt nova novita-ai nvidia oci ofox
  ollama-cloud openai opencode opencode-go openreason openrouter opper orcarouter ovhcloud pareto
  pendra perplexity perplexity-agent pioneer poe poolside prime privatemode-ai qihang-ai qiniu-ai qvac
  reflection regolo-ai requesty routing-run runinfra sakana salad-cloud sambanova sap-ai-core sarvam
  scaleway scnet-token-plan scx-ai sensenova siliconflow siliconflow-cn snowflake-cortex stackit
  standardcompute stepfun stepfun-ai stepfun-ai-step-plan stepfun-step-plan subconscious submodel
  synthetic tempr tencent-coding-plan tencent-token-plan tencent-tokenhub tensorx the-grid-ai
  thinkingmachines tinfoil togetherai tokengo tokenrouter trustedrouter umans-ai umans-ai-coding-plan
  unorouter upstage vancine venice vercel vispark vivgrid volcengine volcengine-coding-plan vultr
  wafer.ai wallaby wandb watsonx xai xiaomi xiaomi-token-plan-ams xiaomi-token-plan-cn
  xiaomi-token-plan-sgp xpersona zai zai-coding-plan zeldoc zenifra zenmux zhipuai zhipuai-coding-plan`;

export const isInCatalog = (provider: string): boolean => PROVIDERS.split(/\s+/).includes(provider);
