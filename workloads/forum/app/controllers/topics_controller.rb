# Lists, shows and starts topics.
class TopicsController < ApplicationController
  def index
    @category = Category.find_by!(slug: params[:category].to_s) if params[:category]
    @topics = (@category&.topics || Topic).latest.page(page).preload(:category, :user).load
  end

  def show
    @topic = Topic.find(params[:id])
    @posts = @topic.posts.page(page).preload(:user)
    @draft = Draft.find_by(user_id: current_user.id, topic_id: @topic.id)
  end

  def new
    @topic = Topic.new
    @post = Post.new
  end

  def create
    fields = params.require(:topic).permit(:title, :category_id, :markdown)
    @topic = Topic.new(user: current_user, **fields.slice(:title, :category_id))
    @post = @topic.posts.build(user: current_user, markdown: fields[:markdown])
    if @topic.save
      redirect_to @topic
    else
      render :new, status: 422
    end
  end
end
