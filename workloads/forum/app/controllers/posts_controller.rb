# Adds replies to a topic.
class PostsController < ApplicationController
  def create
    @topic = Topic.find(params[:topic_id])
    @post = Post.new(topic: @topic, user: current_user, **params.require(:post).permit(:markdown))
    saved = @post.save
    respond_to do |format|
      format.html { saved ? redirect_to(helpers.permalink(@post)) : render(:new, status: 422) }
      format.json { saved ? render(json: post_json, status: :created) : render_errors(@post) }
    end
  end

  private

  def post_json
    @post.as_json(only: %i[id topic_id number html created_at], include: {user: {only: %i[username name]}})
  end
end
