"""OpenAI's and LangChain's own packages."""

import openai
import pytest
from langchain_classic.chains import ConversationalRetrievalChain, create_history_aware_retriever
from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder, PromptTemplate
from langchain_core.retrievers import BaseRetriever
from langchain_openai import ChatOpenAI

ASKED, ANSWER = "What's the minimum wage in Spain?", "It is set each year.\nIt has risen."
FOLLOW_UP, STANDALONE = "and in Norway?", "What's the minimum wage in Norway?"
MESSAGES = [
    {"role": "developer", "content": "Be brief."},
    {"role": "user", "content": [{"type": "text", "text": ASKED}]},
    {"role": "assistant", "content": ANSWER},
    {"role": "user", "content": FOLLOW_UP},
]


class Echo(BaseRetriever):
    def _get_relevant_documents(self, query, **_):
        return [Document(query)]


@pytest.fixture
def url(serve):
    return serve("SEGUE_API_KEYS=ann:key segue serve --demo vehicles") + "/v1"


@pytest.fixture
def client(url):
    return openai.OpenAI(base_url=url, api_key="key", _strict_response_validation=True)


@pytest.fixture
def rewriter(url):
    return ChatOpenAI(model="segue-rewrite", base_url=url, api_key="key")


def test_the_models_are_listed(client):
    assert [model.id for model in client.models.list()] == ["segue", "segue-rewrite"]
    assert client.models.retrieve("segue").id == "segue"


def test_a_rewrite_is_the_same_whole_and_streamed(client):
    request = {"model": "segue-rewrite", "messages": MESSAGES, "temperature": 0, "max_tokens": 5}
    assert client.chat.completions.create(**request).choices[0].message.content == STANDALONE
    with client.chat.completions.stream(**request, stream_options={"include_usage": True}) as stream:
        streamed = stream.get_final_completion()
    assert (streamed.choices[0].message.content, streamed.choices[0].finish_reason) == (STANDALONE, "stop")
    assert streamed.usage.total_tokens == 0


def test_a_long_question_passes_through(client):
    messages = [*MESSAGES[:-1], {"role": "user", "content": "why " * 900}]
    completion = client.chat.completions.create(model="segue-rewrite", messages=messages)
    assert completion.choices[0].message.content == "why " * 900


def test_a_conversation_is_held_from_its_messages(client):
    messages = []
    for said in ["BMW estates under £25k", "cheaper ones", "what about Audi?"]:
        messages.append({"role": "user", "content": said})
        messages.append(client.chat.completions.create(model="segue", messages=messages).choices[0].message)
    assert "3 Audi Estate vehicles with price below £22,500" in messages[-1].content


def test_failures_are_the_client_s_own_errors(client):
    with pytest.raises(openai.AuthenticationError) as refused:
        client.with_options(api_key="wrong").models.list()
    assert refused.value.code == "unauthorized"
    with pytest.raises(openai.NotFoundError, match="segue-rewrite"):
        client.chat.completions.create(model="other", messages=MESSAGES)


@pytest.mark.parametrize(
    "prompt",
    [
        ChatPromptTemplate([("system", "Rephrase."), MessagesPlaceholder("chat_history"), ("human", "{input}")]),
        ChatPromptTemplate(
            [
                MessagesPlaceholder("chat_history"),
                ("human", "{input}"),
                ("human", "Make the conversation a search query."),
            ]
        ),
        PromptTemplate.from_template("Chat History:\n{chat_history}\nFollow Up Input: {input}\nStandalone Question:"),
    ],
)
def test_it_replaces_the_llm_of_a_history_aware_retriever(rewriter, prompt):
    chain = create_history_aware_retriever(rewriter, Echo(), prompt)
    given = {"input": FOLLOW_UP, "chat_history": [HumanMessage(ASKED), AIMessage(ANSWER)]}
    assert chain.invoke(given)[0].page_content == STANDALONE
    assert next(chain.stream(given))[0].page_content == STANDALONE


@pytest.mark.filterwarnings("ignore")
def test_it_replaces_the_condense_step_of_the_older_chain(rewriter):
    chain = ConversationalRetrievalChain.from_llm(
        FakeListChatModel(responses=["None."]), Echo(), condense_question_llm=rewriter, return_generated_question=True
    )
    assert chain.invoke({"question": FOLLOW_UP, "chat_history": [(ASKED, ANSWER)]})["generated_question"] == STANDALONE
